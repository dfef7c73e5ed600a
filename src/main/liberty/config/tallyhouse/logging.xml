<?xml version="1.0" encoding="UTF-8"?>
<!--
  Artemis would log every message. Flyway warns at each start that it has only been verified with
  Derby 10.15, and passes on Derby's warning about each UPDATE in a migration that matches no row.
  CXF warns at each call of a SOAP 1.2 client that sends no WS-Addressing.
-->
<server>
  <logging traceSpecification="*=info:org.apache.activemq.*=warning:org.flywaydb.*=warning:org.flywaydb.core.internal.database.base.Database=severe:org.flywaydb.core.internal.proprietaryStubs.ErrorOverridesSupportStub=severe:org.apache.cxf.*=warning:org.apache.cxf.ws.addressing.*=severe"/>
</server>
