<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Tallyhouse</display-name>
  <default-context-path>/</default-context-path>

  <context-param>
    <param-name>jakarta.faces.AUTOMATIC_EXTENSIONLESS_MAPPING</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.FACELETS_LIBRARIES</param-name>
    <param-value>/WEB-INF/console.taglib.xml</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.FACELETS_SKIP_COMMENTS</param-name>
    <param-value>true</param-value>
  </context-param>
  <!-- No page uses the Faces flash scope, and it would set a cookie of its own. -->
  <context-param>
    <param-name>org.apache.myfaces.FLASH_SCOPE_DISABLED</param-name>
    <param-value>true</param-value>
  </context-param>

  <servlet>
    <servlet-name>Console</servlet-name>
    <servlet-class>jakarta.faces.webapp.FacesServlet</servlet-class>
    <load-on-startup>1</load-on-startup>
    <multipart-config>
      <max-request-size>8590000000</max-request-size>
    </multipart-config>
  </servlet>
  <servlet-mapping>
    <servlet-name>Console</servlet-name>
    <url-pattern>*.xhtml</url-pattern>
  </servlet-mapping>
  <welcome-file-list>
    <welcome-file>overview.xhtml</welcome-file>
  </welcome-file-list>

  <filter>
    <filter-name>MissingPages</filter-name>
    <filter-class>org.tallyhouse.console.MissingPages</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter-mapping>
    <filter-name>MissingPages</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>

  <filter>
    <filter-name>ConsoleGate</filter-name>
    <filter-class>org.tallyhouse.console.ConsoleGate</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>ConsoleGate</filter-name>
    <servlet-name>Console</servlet-name>
    <dispatcher>REQUEST</dispatcher>
    <dispatcher>FORWARD</dispatcher>
  </filter-mapping>

  <!-- Faces opens an HTTP session, although the console keeps nothing in it. -->
  <session-config>
    <session-timeout>1</session-timeout>
    <cookie-config>
      <http-only>true</http-only>
      <attribute><attribute-name>SameSite</attribute-name><attribute-value>Lax</attribute-value></attribute>
    </cookie-config>
  </session-config>

  <error-page>
    <error-code>404</error-code>
    <location>/assets/not-found.html</location>
  </error-page>

  <servlet>
    <servlet-name>Soap11Endpoint</servlet-name>
    <servlet-class>org.tallyhouse.staging.soap.endpoint.Soap11Endpoint</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>Soap11Endpoint</servlet-name>
    <url-pattern>/services/StagingTablesService</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>Soap12Endpoint</servlet-name>
    <servlet-class>org.tallyhouse.staging.soap.endpoint.Soap12Endpoint</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>Soap12Endpoint</servlet-name>
    <url-pattern>/services/StagingTablesService12</url-pattern>
  </servlet-mapping>

  <filter>
    <filter-name>SoapFilter</filter-name>
    <filter-class>org.tallyhouse.staging.soap.filter.SoapFilter</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>SoapFilter</filter-name>
    <servlet-name>Soap11Endpoint</servlet-name>
    <servlet-name>Soap12Endpoint</servlet-name>
  </filter-mapping>
</web-app>
