package org.tallyhouse.staging.soap;

/** The two versions of SOAP, each of which has its own endpoint. */
enum SoapVersion {
  SOAP_11("", "http://schemas.xmlsoap.org/soap/envelope/", "text/xml"),
  SOAP_12("12", "http://www.w3.org/2003/05/soap-envelope", "application/soap+xml");

  final String path;
  final String namespace;
  final String contentType;

  SoapVersion(String suffix, String namespace, String mediaType) {
    this.path = "/services/StagingTablesService" + suffix;
    this.namespace = namespace;
    this.contentType = mediaType + "; charset=UTF-8";
  }

  static SoapVersion atPath(String path) {
    return SOAP_12.path.equals(path) ? SOAP_12 : SOAP_11;
  }
}
