<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" name="shapes" threshold="0.25" floor="-60">
  <part name="a &amp; ä" role="fixed" at="1 0 0" rotate="0 0 90" scale="-1 2 1" colour="#3584e4">
    <mesh file="faces.wrl" unit="2.5" up="y" scale="1 1 2"/>
    <box size="1 2 3" for="looks" name="lid" material="steel"/>
    <urdf>&lt;gazebo key="1">text&lt;/gazebo></urdf>
  </part>
  <part name="b" role="environment"><cylinder radius="5" length="4" for="collision"/></part>
  <part name="c"><mesh file="absent.stl" unit="mm"/></part>
</assembly>
