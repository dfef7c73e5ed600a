<?xml version="1.0" encoding="UTF-8"?>
<!-- Admin Center and the REST connector. Read only if TALLYHOUSE_SERVER_ADMIN_PASSWORD is set. -->
<server>
  <featureManager>
    <feature>adminCenter-1.0</feature>
    <feature>restConnector-2.0</feature>
  </featureManager>

  <basicRegistry id="server">
    <user name="admin" password="${launcher.server.admin.password}"/>
  </basicRegistry>
  <administrator-role><user>admin</user></administrator-role>
  <webAppSecurity singleSignonEnabled="true" ssoRequiresSSL="true" sameSiteCookie="Strict"/>

  <remoteFileAccess><writeDir>${server.config.dir}</writeDir></remoteFileAccess>
</server>
