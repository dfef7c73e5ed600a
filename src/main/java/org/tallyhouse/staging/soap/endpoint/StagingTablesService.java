package org.tallyhouse.staging.soap.endpoint;

import static org.tallyhouse.staging.soap.contract.Contract.ACTION;
import static org.tallyhouse.staging.soap.contract.Contract.WSSE;

import jakarta.inject.Inject;
import jakarta.jws.WebMethod;
import jakarta.jws.WebParam;
import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import java.util.function.BiFunction;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.soap.message.Reply;
import org.tallyhouse.staging.soap.message.SoapRequest;
import org.tallyhouse.staging.soap.message.StagingFault;

/**
 * The operations of both endpoints.
 *
 * <p>On the wire, messages are document/literal wrapped. The methods are declared bare because each
 * takes and returns the wrapper element itself. The filter has already checked the Security header.
 * The methods declare it only so that JAX-WS accepts its mustUnderstand attribute.
 */
@WebService(name = Contract.PORT_TYPE, targetNamespace = Contract.NAMESPACE)
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
public abstract class StagingTablesService {
  @Inject private Operations operations;
  @Inject private CurrentCaller current;

  @WebMethod(operationName = "BeginStagingTransaction", action = ACTION + "BeginStagingTransaction")
  public Reply beginStagingTransaction(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return answer(operations::begin, call);
  }

  @WebMethod(
      operationName = "CommitStagingTransaction",
      action = ACTION + "CommitStagingTransaction")
  public Reply commitStagingTransaction(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return answer(operations::commit, call);
  }

  @WebMethod(operationName = "AbortStagingTransaction", action = ACTION + "AbortStagingTransaction")
  public Reply abortStagingTransaction(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return answer(operations::abort, call);
  }

  @WebMethod(
      operationName = "GetStagingTransactionStatus",
      action = ACTION + "GetStagingTransactionStatus")
  public Reply getStagingTransactionStatus(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return answer(operations::status, call);
  }

  @WebMethod(operationName = "SetArticleData", action = ACTION + "SetArticleData")
  public Reply setArticleData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Article", call);
  }

  @WebMethod(
      operationName = "GetArticleDataProcessingResult",
      action = ACTION + "GetArticleDataProcessingResult")
  public Reply getArticleDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Article", call);
  }

  @WebMethod(operationName = "GetArticleData", action = ACTION + "GetArticleData")
  public Reply getArticleData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Article", call);
  }

  @WebMethod(operationName = "SetAddressData", action = ACTION + "SetAddressData")
  public Reply setAddressData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Address", call);
  }

  @WebMethod(
      operationName = "GetAddressDataProcessingResult",
      action = ACTION + "GetAddressDataProcessingResult")
  public Reply getAddressDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Address", call);
  }

  @WebMethod(operationName = "GetAddressData", action = ACTION + "GetAddressData")
  public Reply getAddressData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Address", call);
  }

  @WebMethod(operationName = "SetCustomerData", action = ACTION + "SetCustomerData")
  public Reply setCustomerData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Customer", call);
  }

  @WebMethod(
      operationName = "GetCustomerDataProcessingResult",
      action = ACTION + "GetCustomerDataProcessingResult")
  public Reply getCustomerDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Customer", call);
  }

  @WebMethod(operationName = "GetCustomerData", action = ACTION + "GetCustomerData")
  public Reply getCustomerData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Customer", call);
  }

  @WebMethod(operationName = "SetOrderData", action = ACTION + "SetOrderData")
  public Reply setOrderData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Order", call);
  }

  @WebMethod(
      operationName = "GetOrderDataProcessingResult",
      action = ACTION + "GetOrderDataProcessingResult")
  public Reply getOrderDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Order", call);
  }

  @WebMethod(operationName = "GetOrderData", action = ACTION + "GetOrderData")
  public Reply getOrderData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Order", call);
  }

  @WebMethod(operationName = "SetOrderLineData", action = ACTION + "SetOrderLineData")
  public Reply setOrderLineData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("OrderLine", call);
  }

  @WebMethod(
      operationName = "GetOrderLineDataProcessingResult",
      action = ACTION + "GetOrderLineDataProcessingResult")
  public Reply getOrderLineDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("OrderLine", call);
  }

  @WebMethod(operationName = "GetOrderLineData", action = ACTION + "GetOrderLineData")
  public Reply getOrderLineData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("OrderLine", call);
  }

  @WebMethod(operationName = "SetPaymentData", action = ACTION + "SetPaymentData")
  public Reply setPaymentData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Payment", call);
  }

  @WebMethod(
      operationName = "GetPaymentDataProcessingResult",
      action = ACTION + "GetPaymentDataProcessingResult")
  public Reply getPaymentDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Payment", call);
  }

  @WebMethod(operationName = "GetPaymentData", action = ACTION + "GetPaymentData")
  public Reply getPaymentData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Payment", call);
  }

  @WebMethod(operationName = "SetSupplyData", action = ACTION + "SetSupplyData")
  public Reply setSupplyData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return set("Supply", call);
  }

  @WebMethod(
      operationName = "GetSupplyDataProcessingResult",
      action = ACTION + "GetSupplyDataProcessingResult")
  public Reply getSupplyDataProcessingResult(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return results("Supply", call);
  }

  @WebMethod(operationName = "GetSupplyData", action = ACTION + "GetSupplyData")
  public Reply getSupplyData(
      SoapRequest call,
      @WebParam(name = "Security", targetNamespace = WSSE, header = true) SoapRequest wsse)
      throws StagingFault {
    return export("Supply", call);
  }

  private Reply set(String entity, SoapRequest call) throws StagingFault {
    return answer((caller, sent) -> operations.set(caller, sent, entity), call);
  }

  private Reply results(String entity, SoapRequest call) throws StagingFault {
    return answer((caller, sent) -> operations.results(caller, sent, entity), call);
  }

  private Reply export(String entity, SoapRequest call) throws StagingFault {
    return answer((caller, sent) -> operations.export(caller, sent, entity), call);
  }

  private Reply answer(BiFunction<Caller, SoapRequest, Reply> operation, SoapRequest call)
      throws StagingFault {
    try {
      return operation.apply(current.get(), call);
    } catch (RuntimeException e) {
      throw StagingFault.of(e);
    }
  }
}
