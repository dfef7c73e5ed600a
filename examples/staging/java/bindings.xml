<?xml version="1.0" encoding="UTF-8"?>
<!-- Plain getters and setters, where optional fields would otherwise be JAXBElements. -->
<bindings xmlns="https://jakarta.ee/xml/ns/jaxb" version="3.0">
  <globalBindings generateElementProperty="false"/>
</bindings>
