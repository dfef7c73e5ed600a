<?xml version="1.0" encoding="UTF-8"?>
<server>
  <!-- By this id the application sees the drivers too, which it needs for PostgreSQL's own API. -->
  <library id="global">
    <fileset dir="${tallyhouse.install}/jdbc" includes="*.jar"/>
  </library>

  <!--
    The URL picks the driver, and Derby ignores PostgreSQL's properties. The application runs its own
    local transactions. The socket timeout is that of a login; each transaction sets its own.
  -->
  <dataSource id="tallyhouse" jndiName="jdbc/tallyhouse" type="java.sql.Driver" transactional="false"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="200" validationTimeout="5s">
    <jdbcDriver libraryRef="global"/>
    <connectionManager maxPoolSize="40" connectionTimeout="30s" enableSharingForDirectLookups="false"/>
    <properties URL="${launcher.db.url}" user="${launcher.db.user}" password="${launcher.db.password}"
                reWriteBatchedInserts="true" tcpKeepAlive="true" socketTimeout="10"/>
  </dataSource>

  <!-- Opened only to move the embedded database to PostgreSQL. -->
  <dataSource id="derby" jndiName="jdbc/derby" type="java.sql.Driver" transactional="false"
              isolationLevel="TRANSACTION_READ_COMMITTED">
    <jdbcDriver libraryRef="global"/>
    <connectionManager enableSharingForDirectLookups="false"/>
    <properties URL="jdbc:derby:tallyhouse" user="tallyhouse" password=""/>
  </dataSource>

  <!-- Connecting to this shuts the embedded database down. The next connection opens it afresh. -->
  <dataSource id="derbyShutdown" jndiName="jdbc/derbyShutdown" type="java.sql.Driver" transactional="false">
    <jdbcDriver libraryRef="global"/>
    <properties URL="jdbc:derby:;shutdown=true;deregister=false" user="tallyhouse" password=""/>
  </dataSource>
</server>
