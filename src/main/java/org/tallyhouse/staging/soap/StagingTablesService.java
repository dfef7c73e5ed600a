package org.tallyhouse.staging.soap;

import static org.tallyhouse.staging.soap.Contract.ACTION;
import static org.tallyhouse.staging.soap.Contract.WSSE;

import jakarta.inject.Inject;
import jakarta.jws.WebMethod;
import jakarta.jws.WebParam;
import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import java.util.function.BiFunction;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.CurrentCaller;

/**
 * The operations of both endpoints. Messages are document/literal wrapped; the methods are bare
 * because each takes and returns the wrapper element itself. {@link SoapFilter} has dealt with the
 * Security header by now, and the methods declare it only to satisfy its mustUnderstand.
 */
@WebService(name = Contract.PORT_TYPE, targetNamespace = Contract.NAMESPACE)
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
public abstract class StagingTablesService {
  @Inject private Operations operations;
  @Inject private CurrentCaller current;

  @WebMethod(operationName = "BeginStagingTransaction", action = ACTION + "BeginStagingTransaction")
  public Reply beginStagingTransaction(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return answer(operations::begin, call);
  }

  @WebMethod(
      operationName = "CommitStagingTransaction",
      action = ACTION + "CommitStagingTransaction")
  public Reply commitStagingTransaction(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return answer(operations::commit, call);
  }

  @WebMethod(operationName = "AbortStagingTransaction", action = ACTION + "AbortStagingTransaction")
  public Reply abortStagingTransaction(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return answer(operations::abort, call);
  }

  @WebMethod(
      operationName = "GetStagingTransactionStatus",
      action = ACTION + "GetStagingTransactionStatus")
  public Reply getStagingTransactionStatus(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return answer(operations::status, call);
  }

  @WebMethod(operationName = "SetArticleData", action = ACTION + "SetArticleData")
  public Reply setArticleData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Article", call);
  }

  @WebMethod(
      operationName = "GetArticleDataProcessingResult",
      action = ACTION + "GetArticleDataProcessingResult")
  public Reply getArticleDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Article", call);
  }

  @WebMethod(operationName = "GetArticleData", action = ACTION + "GetArticleData")
  public Reply getArticleData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Article", call);
  }

  @WebMethod(operationName = "SetAddressData", action = ACTION + "SetAddressData")
  public Reply setAddressData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Address", call);
  }

  @WebMethod(
      operationName = "GetAddressDataProcessingResult",
      action = ACTION + "GetAddressDataProcessingResult")
  public Reply getAddressDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Address", call);
  }

  @WebMethod(operationName = "GetAddressData", action = ACTION + "GetAddressData")
  public Reply getAddressData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Address", call);
  }

  @WebMethod(operationName = "SetCustomerData", action = ACTION + "SetCustomerData")
  public Reply setCustomerData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Customer", call);
  }

  @WebMethod(
      operationName = "GetCustomerDataProcessingResult",
      action = ACTION + "GetCustomerDataProcessingResult")
  public Reply getCustomerDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Customer", call);
  }

  @WebMethod(operationName = "GetCustomerData", action = ACTION + "GetCustomerData")
  public Reply getCustomerData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Customer", call);
  }

  @WebMethod(operationName = "SetOrderData", action = ACTION + "SetOrderData")
  public Reply setOrderData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Order", call);
  }

  @WebMethod(
      operationName = "GetOrderDataProcessingResult",
      action = ACTION + "GetOrderDataProcessingResult")
  public Reply getOrderDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Order", call);
  }

  @WebMethod(operationName = "GetOrderData", action = ACTION + "GetOrderData")
  public Reply getOrderData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Order", call);
  }

  @WebMethod(operationName = "SetOrderLineData", action = ACTION + "SetOrderLineData")
  public Reply setOrderLineData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("OrderLine", call);
  }

  @WebMethod(
      operationName = "GetOrderLineDataProcessingResult",
      action = ACTION + "GetOrderLineDataProcessingResult")
  public Reply getOrderLineDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("OrderLine", call);
  }

  @WebMethod(operationName = "GetOrderLineData", action = ACTION + "GetOrderLineData")
  public Reply getOrderLineData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("OrderLine", call);
  }

  @WebMethod(operationName = "SetPaymentData", action = ACTION + "SetPaymentData")
  public Reply setPaymentData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Payment", call);
  }

  @WebMethod(
      operationName = "GetPaymentDataProcessingResult",
      action = ACTION + "GetPaymentDataProcessingResult")
  public Reply getPaymentDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Payment", call);
  }

  @WebMethod(operationName = "GetPaymentData", action = ACTION + "GetPaymentData")
  public Reply getPaymentData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Payment", call);
  }

  @WebMethod(operationName = "SetSupplyData", action = ACTION + "SetSupplyData")
  public Reply setSupplyData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return set("Supply", call);
  }

  @WebMethod(
      operationName = "GetSupplyDataProcessingResult",
      action = ACTION + "GetSupplyDataProcessingResult")
  public Reply getSupplyDataProcessingResult(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return results("Supply", call);
  }

  @WebMethod(operationName = "GetSupplyData", action = ACTION + "GetSupplyData")
  public Reply getSupplyData(
      Call call, @WebParam(name = "Security", targetNamespace = WSSE, header = true) Call wsse)
      throws StagingFault {
    return export("Supply", call);
  }

  private Reply set(String entity, Call call) throws StagingFault {
    return answer((caller, sent) -> operations.set(caller, sent, entity), call);
  }

  private Reply results(String entity, Call call) throws StagingFault {
    return answer((caller, sent) -> operations.results(caller, sent, entity), call);
  }

  private Reply export(String entity, Call call) throws StagingFault {
    return answer((caller, sent) -> operations.export(caller, sent, entity), call);
  }

  private Reply answer(BiFunction<Caller, Call, Reply> operation, Call call) throws StagingFault {
    try {
      return operation.apply(current.get(), call);
    } catch (RuntimeException e) {
      throw StagingFault.of(e);
    }
  }
}
