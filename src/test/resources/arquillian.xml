<?xml version="1.0" encoding="UTF-8"?>
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="liberty" default="true">
    <configuration>
      <property name="wlpHome">target/liberty/wlp</property>
      <property name="serverName">arquillian</property>
      <property name="javaVmArguments">-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseParallelGC -javaagent:${user.dir}/target/liberty/wlp/usr/servers/tallyhouse/tallyhouse/tallyhouse-launch.jar ${coverage.agent:}</property>
      <property name="serverStartTimeout">240</property>
      <property name="appDeployTimeout">240</property>
      <property name="outputToConsole">false</property>
    </configuration>
  </container>
</arquillian>
