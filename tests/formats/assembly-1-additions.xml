<?xml version="1.0" encoding="UTF-8"?>
<!-- A comment. -->
<assembly version="1">
  <part name="base" role="fixed" mass="0">
    <box size="10 10 10">
      <urdf><![CDATA[<visual/>
<material name="wood"><texture filename="wood.png"/></material>]]></urdf>
    </box>
  </part>
  <!-- Another. -->
  <part name="arm"/>
  <joint name="elbow" type="revolute" parent="base" child="arm" limits="-45 45" damping="0.7" friction="5"/>
  <pose name="past the limit">
    <set joint="elbow" value="80"/>
  </pose>
  <timeline>
    <column joint="elbow"/>
    <row time="0" values="0"/>
    <row time="1.5" values="80"/>
  </timeline>
  <texture name="wood.png" file="../cases/wood.png"/>
</assembly>
