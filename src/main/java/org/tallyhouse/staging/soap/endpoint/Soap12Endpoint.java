package org.tallyhouse.staging.soap.endpoint;

import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import jakarta.xml.ws.BindingType;
import jakarta.xml.ws.soap.Addressing;
import org.tallyhouse.staging.soap.contract.Contract;

/** The service over SOAP 1.2 with WS-Addressing, as WCF's WSHttpBinding calls it. */
@WebService(
    name = Contract.PORT_TYPE,
    serviceName = "StagingTablesService12",
    portName = "Soap12",
    targetNamespace = Contract.NAMESPACE)
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
@BindingType(jakarta.xml.ws.soap.SOAPBinding.SOAP12HTTP_BINDING)
@Addressing
public class Soap12Endpoint extends StagingTablesService {}
