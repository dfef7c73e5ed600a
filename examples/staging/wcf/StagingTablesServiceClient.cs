// The part of the contract that the example calls. dotnet-svcutil generates a class of the same
// name, with all operations, from the WSDL.

using System;
using System.Collections.Generic;
using System.Runtime.Serialization;
using System.ServiceModel;
using System.ServiceModel.Channels;

static class Names
{
    public const string Ns = "urn:tallyhouse:staging:1";
    public const string Action = Ns + ":StagingTablesService:";
    public const string Fault = ":Fault:StagingFault";
}

[ServiceContract(Namespace = Names.Ns)]
public interface StagingTablesService
{
    [OperationContract(Action = Names.Action + "BeginStagingTransaction", ReplyAction = Names.Action + "BeginStagingTransactionResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "BeginStagingTransaction" + Names.Fault)]
    [return: MessageParameter(Name = "TransactionGuid")]
    string BeginStagingTransaction(string ExternalSystemGuid, int? ExternalSystemId, DateTime? SnapshotTime);

    [OperationContract(Action = Names.Action + "SetArticleData", ReplyAction = Names.Action + "SetArticleDataResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "SetArticleData" + Names.Fault)]
    [return: MessageParameter(Name = "Result")]
    SetResult SetArticleData(string TransactionGuid, Article[] Rows, string BatchId);

    [OperationContract(Action = Names.Action + "CommitStagingTransaction", ReplyAction = Names.Action + "CommitStagingTransactionResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "CommitStagingTransaction" + Names.Fault)]
    [return: MessageParameter(Name = "ProcessingStatus")]
    ProcessingStatus CommitStagingTransaction(string TransactionGuid);

    [OperationContract(Action = Names.Action + "AbortStagingTransaction", ReplyAction = Names.Action + "AbortStagingTransactionResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "AbortStagingTransaction" + Names.Fault)]
    [return: MessageParameter(Name = "ProcessingStatus")]
    ProcessingStatus AbortStagingTransaction(string TransactionGuid);

    [OperationContract(Action = Names.Action + "GetStagingTransactionStatus", ReplyAction = Names.Action + "GetStagingTransactionStatusResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "GetStagingTransactionStatus" + Names.Fault)]
    [return: MessageParameter(Name = "Result")]
    TransactionStatus GetStagingTransactionStatus(string TransactionGuid);

    [OperationContract(Action = Names.Action + "GetArticleDataProcessingResult", ReplyAction = Names.Action + "GetArticleDataProcessingResultResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "GetArticleDataProcessingResult" + Names.Fault)]
    [return: MessageParameter(Name = "Result")]
    ProcessingResult GetArticleDataProcessingResult(string TransactionGuid, bool? OnlyErrors, int? Skip, int? Take);

    [OperationContract(Action = Names.Action + "GetArticleData", ReplyAction = Names.Action + "GetArticleDataResponse")]
    [FaultContract(typeof(StagingFault), Action = Names.Action + "GetArticleData" + Names.Fault)]
    [return: MessageParameter(Name = "Result")]
    ArticlePage GetArticleData(string ExternalSystemGuid, DateTime? ChangedSince, string Cursor, int? Take);
}

public class StagingTablesServiceClient : ClientBase<StagingTablesService>
{
    public StagingTablesServiceClient(Binding binding, EndpointAddress address) : base(binding, address) { }

    public StagingTablesService Service => Channel;
}

[DataContract(Namespace = Names.Ns)]
public class StagingFault
{
    [DataMember(Order = 1)] public string Code;
    [DataMember(Order = 2)] public string Message;
}

// What is not set goes out as nil, which keeps the stored value.
[DataContract(Namespace = Names.Ns)]
public class Article
{
    [DataMember(Order = 1)] public string ArticleNo;
    [DataMember(Order = 2)] public string Name;
    [DataMember(Order = 3)] public string Description;
    [DataMember(Order = 4)] public string UnitOfMeasure;
    [DataMember(Order = 5)] public decimal? Price;
    [DataMember(Order = 6)] public string Currency;
    [DataMember(Order = 7)] public string Gtin;
    [DataMember(Order = 8)] public bool? IsActive;
    [DataMember(Order = 9)] public string ClearFields;
}

[DataContract(Namespace = Names.Ns)]
public class SetResult
{
    [DataMember(Order = 1)] public int SavedCount;
    [DataMember(Order = 2)] public int RejectedCount;
    [DataMember(Order = 3)] public RejectedRow[] RejectedRows;
}

[DataContract(Namespace = Names.Ns)]
public class RejectedRow
{
    [DataMember(Order = 1)] public int RowNumber;
    [DataMember(Order = 2)] public string Key;
    [DataMember(Order = 3)] public ArrayOfError Errors;
}

[CollectionDataContract(Namespace = Names.Ns, ItemName = "Error")]
public class ArrayOfError : List<string> { }

public enum ProcessingStatus { Open, Committed, Processing, Processed, Aborted, Expired, Failed }

[DataContract(Namespace = Names.Ns)]
public class TransactionStatus
{
    [DataMember(Order = 1)] public ProcessingStatus ProcessingStatus;
    [DataMember(Order = 2)] public int PercentComplete;
    [DataMember(Order = 3)] public DateTime BegunAt;
}

[DataContract(Namespace = Names.Ns)]
public class ProcessingResult
{
    [DataMember(Order = 1)] public bool HasMore;
    [DataMember(Order = 2)] public int NextSkip;
    [DataMember(Order = 3)] public RowResult[] Rows;
}

public enum Outcome { Pending, Created, Updated, Unchanged, Rejected, Failed, Discarded }

[DataContract(Namespace = Names.Ns)]
public class RowResult
{
    [DataMember(Order = 1)] public string Key;
    [DataMember(Order = 2)] public Outcome Outcome;
    [DataMember(Order = 3)] public string Error;
}

[DataContract(Namespace = Names.Ns)]
public class ArticlePage
{
    [DataMember(Order = 1)] public bool HasMore;
    [DataMember(Order = 2)] public string Cursor;
    [DataMember(Order = 3)] public ArrayOfExportedArticle Rows;
}

[CollectionDataContract(Namespace = Names.Ns, ItemName = "Article")]
public class ArrayOfExportedArticle : List<ExportedArticle> { }

[DataContract(Namespace = Names.Ns)]
public class ExportedArticle
{
    [DataMember(Order = 1)] public string ArticleNo;
    [DataMember(Order = 2)] public string Name;
    [DataMember(Order = 3)] public decimal? Price;
}
