<?xml version="1.0" encoding="UTF-8"?>
<server>
  <featureManager>
    <feature>xmlWS-4.0</feature>
  </featureManager>
</server>
