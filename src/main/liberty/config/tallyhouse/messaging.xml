<?xml version="1.0" encoding="UTF-8"?>
<server>
  <resourceAdapter id="broker" location="${tallyhouse.install}/broker.rar">
    <properties.broker dataDirectory="${tallyhouse.home}/broker"
                       host="${tallyhouse.host}" port="${tallyhouse.jms.port}"
                       feederPassword="${launcher.jms.password.encoded}"
                       subscriberPassword="${launcher.jms.subscriber.password.encoded}"
                       keyStore="${launcher.keystore}" keyStorePassword="${launcher.keystore.password.encoded}"
                       brokerUrl="${launcher.broker.url.encoded}"
                       brokerUser="${launcher.broker.user.encoded}" brokerPassword="${launcher.broker.password.encoded}"/>
  </resourceAdapter>

  <jmsConnectionFactory jndiName="jms/broker">
    <connectionManager enableSharingForDirectLookups="false"/>
    <properties.broker/>
  </jmsConnectionFactory>

  <!-- Through this, the application lets the embedded broker check the passwords of its users. -->
  <adminObject id="logins" jndiName="broker/logins">
    <properties.broker/>
  </adminObject>

  <!--
    Outside senders. One session, because an EOF with no count rests on the queue's order. The adapter
    acknowledges after the MDB has committed, and need not wait for the broker's disk: a repeat is known.
  -->
  <jmsQueue id="senders" jndiName="jms/LoadInventoryMismatch">
    <properties.broker address="LoadInventoryMismatch"/>
  </jmsQueue>
  <jmsActivationSpec id="tallyhouse/SenderQueueListener">
    <properties.broker destinationRef="senders" useJNDI="true" destinationType="jakarta.jms.Queue"
                       maxSession="1" acknowledgeMode="Dups-ok-acknowledge" password="set by the adapter"/>
  </jmsActivationSpec>

  <!-- The translator's messages, which are numbered and counted, and so need no order. -->
  <jmsQueue id="files" jndiName="jms/LoadInventoryFiles">
    <properties.broker address="LoadInventoryFiles"/>
  </jmsQueue>
  <jmsActivationSpec id="tallyhouse/FileQueueListener">
    <properties.broker destinationRef="files" useJNDI="true" destinationType="jakarta.jms.Queue"
                       maxSession="2" acknowledgeMode="Dups-ok-acknowledge" password="set by the adapter"/>
  </jmsActivationSpec>
</server>
