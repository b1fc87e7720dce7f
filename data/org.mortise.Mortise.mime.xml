<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mortise-assembly+xml">
    <comment>Mortise assembly</comment>
    <comment xml:lang="de">Mortise-Baugruppe</comment>
    <comment xml:lang="zh_CN">Mortise 装配体</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.mortise.Mortise"/>
    <!-- Lighter than XML's own pattern, so that only the contents make a file an assembly. -->
    <glob pattern="*.xml" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0:256" value="&lt;assembly version="/>
    </magic>
  </mime-type>
  <mime-type type="application/x-urdf+xml">
    <comment>URDF robot</comment>
    <comment xml:lang="de">URDF-Roboter</comment>
    <comment xml:lang="zh_CN">URDF 机器人</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.urdf"/>
  </mime-type>
</mime-info>
