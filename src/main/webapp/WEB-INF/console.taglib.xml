<?xml version="1.0" encoding="UTF-8"?>
<facelet-taglib xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <namespace>urn:tallyhouse:console</namespace>
  <tag><tag-name>badge</tag-name><source>tags/badge.xhtml</source></tag>
  <tag><tag-name>cell</tag-name><source>tags/cell.xhtml</source></tag>
  <tag><tag-name>chart</tag-name><source>tags/chart.xhtml</source></tag>
  <tag><tag-name>choice</tag-name><source>tags/choice.xhtml</source></tag>
  <tag><tag-name>column</tag-name><source>tags/column.xhtml</source></tag>
  <tag><tag-name>confirm</tag-name><source>tags/confirm.xhtml</source></tag>
  <tag><tag-name>fact</tag-name><source>tags/fact.xhtml</source></tag>
  <tag><tag-name>figure</tag-name><source>tags/figure.xhtml</source></tag>
  <tag><tag-name>filter</tag-name><source>tags/filter.xhtml</source></tag>
  <tag><tag-name>form</tag-name><source>tags/form.xhtml</source></tag>
  <tag><tag-name>grid</tag-name><source>tags/grid.xhtml</source></tag>
  <tag><tag-name>input</tag-name><source>tags/input.xhtml</source></tag>
  <tag><tag-name>loads</tag-name><source>tags/loads.xhtml</source></tag>
  <tag><tag-name>option</tag-name><source>tags/option.xhtml</source></tag>
  <tag><tag-name>pager</tag-name><source>tags/pager.xhtml</source></tag>
  <tag><tag-name>pick</tag-name><source>tags/pick.xhtml</source></tag>
  <tag><tag-name>preview</tag-name><source>tags/preview.xhtml</source></tag>
  <tag><tag-name>search</tag-name><source>tags/search.xhtml</source></tag>
  <tag><tag-name>select</tag-name><source>tags/select.xhtml</source></tag>
  <tag><tag-name>supplies</tag-name><source>tags/supplies.xhtml</source></tag>
  <tag><tag-name>tab</tag-name><source>tags/tab.xhtml</source></tag>
  <tag><tag-name>table</tag-name><source>tags/table.xhtml</source></tag>
  <tag><tag-name>time</tag-name><source>tags/time.xhtml</source></tag>
</facelet-taglib>
