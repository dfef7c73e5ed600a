<?xml version="1.0" encoding="UTF-8"?>
<server>
  <library id="jdbc">
    <fileset dir="${tallyhouse.install}/jdbc" includes="*.jar"/>
  </library>

  <!-- The URL picks the driver. The application runs its own local transactions. -->
  <dataSource id="tallyhouse" jndiName="jdbc/tallyhouse" type="java.sql.Driver" transactional="false"
              isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="200" validationTimeout="5s">
    <jdbcDriver libraryRef="jdbc"/>
    <connectionManager maxPoolSize="40" connectionTimeout="30s" enableSharingForDirectLookups="false"/>
    <properties URL="${tallyhouse.db.url}" user="${tallyhouse.db.user}" password="${tallyhouse.db.password}"
                reWriteBatchedInserts="true"/>
  </dataSource>
</server>
