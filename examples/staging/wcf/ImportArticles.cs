// Imports articles with WCF, reads what became of them, and exports them again.

using System;
using System.ServiceModel;
using System.Threading;

public static class ImportArticles
{
    public static StagingTablesServiceClient BasicHttpClient(string server)
    {
        var binding = new BasicHttpBinding(BasicHttpSecurityMode.TransportWithMessageCredential);
        binding.Security.Message.ClientCredentialType = BasicHttpMessageCredentialType.UserName;
        return new StagingTablesServiceClient(binding, new EndpointAddress(server + "/services/StagingTablesService"));
    }

    public static StagingTablesServiceClient WSHttpClient(string server)
    {
        var binding = new WSHttpBinding(SecurityMode.TransportWithMessageCredential);
        binding.Security.Message.ClientCredentialType = MessageCredentialType.UserName;
        binding.Security.Message.EstablishSecurityContext = false;
        return new StagingTablesServiceClient(binding, new EndpointAddress(server + "/services/StagingTablesService12"));
    }

    public static void Run(StagingTablesServiceClient client, string systemGuid, string prefix)
    {
        client.ClientCredentials.UserName.UserName = Environment.GetEnvironmentVariable("TALLYHOUSE_USER");
        client.ClientCredentials.UserName.Password = Environment.GetEnvironmentVariable("TALLYHOUSE_PASSWORD");
        try
        {
            Run(client.Service, systemGuid, prefix);
        }
        catch (FaultException<StagingFault> fault)
        {
            Console.WriteLine($"fault {fault.Detail.Code}");
        }
        client.Close();
    }

    static void Run(StagingTablesService service, string systemGuid, string prefix)
    {
        Article[] articles =
        {
            new Article { ArticleNo = prefix + "-1", Name = "Desk lamp", Price = 24.50m, IsActive = true },
            new Article { ArticleNo = prefix + "-2", Name = "Café table" },
            new Article { ArticleNo = prefix + "-3" },
        };

        string transaction = service.BeginStagingTransaction(systemGuid, null, null);
        SetResult receipt = service.SetArticleData(transaction, articles, "articles-1");
        Console.WriteLine($"saved {receipt.SavedCount}, rejected {receipt.RejectedCount}");
        foreach (RejectedRow row in receipt.RejectedRows)
        {
            Console.WriteLine($"row {row.RowNumber} ({row.Key}): {string.Join(" ", row.Errors)}");
        }

        service.CommitStagingTransaction(transaction);
        TransactionStatus status;
        do
        {
            Thread.Sleep(500);
            status = service.GetStagingTransactionStatus(transaction);
        } while (status.ProcessingStatus is ProcessingStatus.Committed or ProcessingStatus.Processing);
        Console.WriteLine(status.ProcessingStatus);

        var results = new ProcessingResult();
        do
        {
            results = service.GetArticleDataProcessingResult(transaction, false, results.NextSkip, null);
            foreach (RowResult row in results.Rows)
            {
                Console.WriteLine($"{row.Key} {row.Outcome}");
            }
        } while (results.HasMore);

        var page = new ArticlePage();
        do
        {
            page = service.GetArticleData(systemGuid, status.BegunAt, page.Cursor, null);
            foreach (ExportedArticle article in page.Rows)
            {
                Console.WriteLine($"exported {article.ArticleNo}: {article.Name}");
            }
        } while (page.HasMore);

        // It is too late for this, which shows a typed fault.
        service.AbortStagingTransaction(transaction);
    }
}
