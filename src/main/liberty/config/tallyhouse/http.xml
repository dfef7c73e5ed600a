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

  <keyStore id="defaultKeyStore" location="${tallyhouse.keystore}" password="${tallyhouse.keystore.password}"/>
  <ltpa keysFileName="${tallyhouse.home}/keys/ltpa.keys" keysPassword="${tallyhouse.ltpa.password}"/>

  <!-- The application checks its own users. Liberty's registry holds the reader of /metrics. -->
  <webAppSecurity useAuthenticationDataForUnprotectedResource="false" singleSignonEnabled="false"/>
  <basicRegistry id="server" realm="Tallyhouse server">
    <user name="metrics" password="${tallyhouse.metrics.password}"/>
  </basicRegistry>
  <reader-role><user>metrics</user></reader-role>
</server>
