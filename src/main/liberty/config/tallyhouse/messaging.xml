<?xml version="1.0" encoding="UTF-8"?>
<server>
  <resourceAdapter id="broker" location="${tallyhouse.install}/broker.rar">
    <properties.broker dataDirectory="${tallyhouse.home}/broker"
                       host="${tallyhouse.host}" port="${tallyhouse.jms.port}"
                       feederPassword="${tallyhouse.jms.password}"
                       keyStore="${tallyhouse.keystore}" keyStorePassword="${tallyhouse.keystore.password}"
                       brokerUrl="${tallyhouse.broker.url}"
                       userName="${tallyhouse.broker.user}" password="${tallyhouse.broker.password}"/>
  </resourceAdapter>

  <jmsConnectionFactory jndiName="jms/broker">
    <connectionManager enableSharingForDirectLookups="false"/>
    <properties.broker/>
  </jmsConnectionFactory>

  <!--
    Outside senders. One session, because an EOF with no count rests on the queue's order. The adapter
    acknowledges after the MDB has committed, and need not wait for the broker's disk: a repeat is known.
  -->
  <jmsQueue id="senders" jndiName="jms/LoadInventoryMismatch">
    <properties.broker address="LoadInventoryMismatch"/>
  </jmsQueue>
  <jmsActivationSpec id="tallyhouse/SenderQueueListener">
    <properties.broker destinationRef="senders" useJNDI="true" destinationType="jakarta.jms.Queue"
                       maxSession="1" acknowledgeMode="Dups-ok-acknowledge"/>
  </jmsActivationSpec>

  <!-- The translator's messages, which are numbered and counted, and so need no order. -->
  <jmsQueue id="files" jndiName="jms/LoadInventoryFiles">
    <properties.broker address="LoadInventoryFiles"/>
  </jmsQueue>
  <jmsActivationSpec id="tallyhouse/FileQueueListener">
    <properties.broker destinationRef="files" useJNDI="true" destinationType="jakarta.jms.Queue"
                       maxSession="2" acknowledgeMode="Dups-ok-acknowledge"/>
  </jmsActivationSpec>
</server>
