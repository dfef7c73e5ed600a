<?xml version="1.0" encoding="UTF-8"?>
<server description="Tallyhouse">
  <include location="tallyhouse/tallyhouse.xml"/>

  <webApplication id="tallyhouse" location="tallyhouse.war" contextRoot="/"/>
  <applicationMonitor dropinsEnabled="false" updateTrigger="mbean"/>
</server>
