<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mortise-assembly+xml">
    <comment>Mortise assembly</comment>
    <comment xml:lang="de">Mortise-Baugruppe</comment>
    <comment xml:lang="zh_CN">Mortise 装配体</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.mortise.Mortise"/>
    <!-- As heavy as XML's own pattern, so that the contents decide between the two. -->
    <glob pattern="*.xml"/>
    <magic priority="60">
      <match type="string" offset="0:256" value="&lt;assembly version="/>
    </magic>
  </mime-type>
</mime-info>
