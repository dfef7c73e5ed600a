package org.tallyhouse.staging.soap.contract;

/** The two versions of SOAP, each of which has its own endpoint. */
public enum SoapVersion {
  SOAP_11("", "http://schemas.xmlsoap.org/soap/envelope/", "text/xml"),
  SOAP_12("12", "http://www.w3.org/2003/05/soap-envelope", "application/soap+xml");

  public final String path;
  public final String namespace;
  public final String contentType;

  SoapVersion(String suffix, String namespace, String mediaType) {
    this.path = "/services/StagingTablesService" + suffix;
    this.namespace = namespace;
    this.contentType = mediaType + "; charset=UTF-8";
  }

  public static SoapVersion atPath(String path) {
    return SOAP_12.path.equals(path) ? SOAP_12 : SOAP_11;
  }
}
