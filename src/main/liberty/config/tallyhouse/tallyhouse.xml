<?xml version="1.0" encoding="UTF-8"?>
<!-- All that the WAR needs of a Liberty server. The launcher sets the tallyhouse.* variables. -->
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
  </featureManager>

  <include location="http.xml"/>
  <include location="database.xml"/>
  <include location="messaging.xml"/>
  <include location="soap.xml" optional="true"/>
</server>
