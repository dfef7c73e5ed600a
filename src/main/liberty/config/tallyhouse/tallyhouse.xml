<?xml version="1.0" encoding="UTF-8"?>
<!-- All that the WAR needs of a Liberty server. The launcher sets the variables tallyhouse.* and launcher.*. -->
<server>
  <variable name="tallyhouse.install" defaultValue="${server.config.dir}/tallyhouse"/>

  <featureManager>
    <feature>appSecurity-5.0</feature>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>connectors-2.1</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>faces-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jsonb-3.0</feature>
    <feature>mdb-4.0</feature>
    <feature>messaging-3.1</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpMetrics-5.1</feature>
    <feature>mpOpenAPI-4.1</feature>
    <feature>persistence-3.1</feature>
    <feature>restfulWS-3.1</feature>
    <feature>transportSecurity-1.0</feature>
    <feature>xmlWS-4.0</feature>
  </featureManager>

  <!-- Requests wait for the database and for their turn. Liberty would start with two threads for each core. -->
  <executor coreThreads="128"/>

  <!-- Unpacked, the running application is safe from an upload over its WAR. -->
  <applicationManager autoExpand="true" startTimeout="10m"/>

  <include location="${tallyhouse.variables}" optional="true"/>
  <include location="http.xml"/>
  <include location="database.xml"/>
  <include location="messaging.xml"/>
  <include location="logging.xml"/>
  <include location="admin-${tallyhouse.server.admin}.xml"/>
</server>
