<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <display-name>Tallyhouse</display-name>
  <default-context-path>/</default-context-path>
</web-app>
