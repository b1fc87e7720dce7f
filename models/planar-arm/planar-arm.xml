<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-90">
  <part name="base" role="fixed">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="upper arm">
    <mesh file="parts/upper-arm.glb"/>
  </part>
  <part name="forearm">
    <mesh file="parts/forearm.glb"/>
  </part>
  <part name="tip"/>
  <joint name="shoulder" type="continuous" parent="base" child="upper arm" at="0 0 -26"/>
  <joint name="elbow" type="continuous" parent="upper arm" child="forearm" at="300 0 26"/>
  <joint name="tip" parent="forearm" child="tip" at="200 0 0"/>
  <pose>
    <set joint="shoulder" value="30"/>
    <set joint="elbow" value="60"/>
  </pose>
</assembly>
