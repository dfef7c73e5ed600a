<?xml version="1.0" encoding="UTF-8"?>
<server>
  <httpEndpoint id="defaultHttpEndpoint" host="localhost" httpPort="${tallyhouse.http.port}" httpsPort="-1" onError="FAIL"
                remoteIpRef="proxy"/>
  <httpEndpoint id="https" host="${tallyhouse.host}" httpPort="-1" httpsPort="${tallyhouse.https.port}" onError="FAIL"
                remoteIpRef="proxy"/>
  <!-- Believes the X-Forwarded headers of callers on loopback and private networks. -->
  <remoteIp id="proxy"/>
  <httpDispatcher enableWelcomePage="false"/>
  <!-- Group ids and order numbers are path segments, and may hold an encoded / or #. -->
  <webContainer disableXPoweredBy="true" deferServletLoad="false" skipEncodedCharVerification="true"/>

  <keyStore id="defaultKeyStore" location="${launcher.keystore}" password="${launcher.keystore.password}"/>
  <ltpa keysFileName="${tallyhouse.home}/keys/ltpa.keys" keysPassword="${launcher.ltpa.password}"/>

  <!-- The application checks its own users. Liberty shows /metrics to its reader role, which would also open
       Admin Center and the REST connector. So nobody knows the password that the registry has for metrics, and the
       real one is checked by an interceptor that serves only /metrics and gives out no login cookie. -->
  <webAppSecurity useAuthenticationDataForUnprotectedResource="false" singleSignonEnabled="false"/>
  <basicRegistry id="server" realm="Tallyhouse server">
    <user name="metrics" password="${launcher.unknown.password}"/>
  </basicRegistry>
  <reader-role><user>metrics</user></reader-role>
  <library id="metricsLogin">
    <file name="${tallyhouse.install}/tallyhouse-metrics.jar"/>
  </library>
  <trustAssociation id="metricsLogin" disableLtpaCookie="true">
    <interceptors id="metricsLogin" className="org.tallyhouse.metrics.MetricsLogin" libraryRef="metricsLogin">
      <properties secret="${launcher.metrics.password.encoded}"/>
    </interceptors>
  </trustAssociation>
</server>
