package org.tallyhouse.staging.soap.endpoint;

import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import org.tallyhouse.staging.soap.contract.Contract;

/** The service over SOAP 1.1, as WCF's BasicHttpBinding calls it. */
@WebService(
    name = Contract.PORT_TYPE,
    serviceName = "StagingTablesService",
    portName = "Soap11",
    targetNamespace = Contract.NAMESPACE)
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
public class Soap11Endpoint extends StagingTablesService {}
