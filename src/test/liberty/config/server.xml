<?xml version="1.0" encoding="UTF-8"?>
<!-- The shipped configuration, with the JMX connector that Arquillian needs and no application yet. -->
<server description="Tallyhouse under test">
  <include location="${wlp.user.dir}/servers/tallyhouse/tallyhouse/tallyhouse.xml"/>
  <variable name="tallyhouse.install" value="${wlp.user.dir}/servers/tallyhouse/tallyhouse"/>
  <featureManager>
    <feature>localConnector-1.0</feature>
  </featureManager>
</server>
