<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mortise/Mortise">
    <file>assembly-1.xsd</file>
  </gresource>
</gresources>
