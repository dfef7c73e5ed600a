<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Tallyhouse</display-name>
  <default-context-path>/</default-context-path>

  <servlet>
    <servlet-name>Soap11Endpoint</servlet-name>
    <servlet-class>org.tallyhouse.staging.soap.Soap11Endpoint</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>Soap11Endpoint</servlet-name>
    <url-pattern>/services/StagingTablesService</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>Soap12Endpoint</servlet-name>
    <servlet-class>org.tallyhouse.staging.soap.Soap12Endpoint</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>Soap12Endpoint</servlet-name>
    <url-pattern>/services/StagingTablesService12</url-pattern>
  </servlet-mapping>

  <filter>
    <filter-name>SoapFilter</filter-name>
    <filter-class>org.tallyhouse.staging.soap.SoapFilter</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>SoapFilter</filter-name>
    <servlet-name>Soap11Endpoint</servlet-name>
    <servlet-name>Soap12Endpoint</servlet-name>
  </filter-mapping>
</web-app>
