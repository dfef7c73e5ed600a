<?xml version="1.0" encoding="UTF-8"?>
<server description="Tallyhouse">
  <include location="tallyhouse/tallyhouse.xml"/>

  <webApplication id="tallyhouse" location="tallyhouse.war" contextRoot="/"/>
  <applicationManager startTimeout="10m"/>
  <applicationMonitor dropinsEnabled="false" updateTrigger="mbean"/>
  <config updateTrigger="mbean"/>
</server>
