<?xml version="1.0" encoding="UTF-8"?>
<!-- Read in place of admin-on.xml. With no editor to change it, the configuration need not be watched. -->
<server>
  <config updateTrigger="mbean"/>
</server>
