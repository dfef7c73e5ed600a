<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- The peer of the staging benchmark. -->
  <persistence-unit name="peer" transaction-type="RESOURCE_LOCAL">
    <class>org.tallyhouse.benchmark.staging.ArticleFields</class>
    <class>org.tallyhouse.benchmark.staging.StagedArticle</class>
    <class>org.tallyhouse.benchmark.staging.StoredArticle</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="jakarta.persistence.schema-generation.database.action" value="create"/>
      <property name="eclipselink.jdbc.batch-writing" value="JDBC"/>
      <property name="eclipselink.jdbc.batch-writing.size" value="1000"/>
      <property name="eclipselink.jdbc.cache-statements" value="true"/>
      <property name="eclipselink.persistence-context.flush-mode" value="commit"/>
      <property name="eclipselink.weaving" value="false"/>
      <property name="eclipselink.logging.level" value="WARNING"/>
    </properties>
  </persistence-unit>
</persistence>
