<?xml version="1.0" encoding="UTF-8"?>
<!-- Add these elements to the <core> of your own Artemis broker, to forward a queue to Tallyhouse. -->
<core xmlns="urn:activemq:core">
  <connectors>
    <!-- On another machine, add ?sslEnabled=true;trustStoreType=PEM;trustStorePath=server.pem -->
    <connector name="tallyhouse">tcp://localhost:61616</connector>
  </connectors>

  <addresses>
    <address name="stock">
      <anycast><queue name="stock"/></anycast>
    </address>
  </addresses>

  <bridges>
    <bridge name="stock-to-tallyhouse">
      <queue-name>stock</queue-name>
      <forwarding-address>LoadInventoryMismatch</forwarding-address>
      <routing-type>ANYCAST</routing-type>
      <user>wms</user>
      <password>its own password</password>
      <static-connectors><connector-ref>tallyhouse</connector-ref></static-connectors>
    </bridge>
  </bridges>
</core>
