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
  <part name="hand" group="Arm/Hand">
    <member name="palm" group="Arm/Hand/Palm" density="2700">
      <box size="10 10 2"/>
    </member>
    <member name="screw" fastener="true" mass="0.002">
      <cylinder radius="1" length="6"/>
    </member>
    <member name="cube">
      <mesh file="../cases/cube.wrl" body="1" unit="mm"/>
    </member>
  </part>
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
  <source file="../cases/cube.wrl">
    <body name="1" signature="2400 0 0 0 55.5555556 55.5555556 55.5555556 0 0 0 0 0 0"/>
  </source>
</assembly>
