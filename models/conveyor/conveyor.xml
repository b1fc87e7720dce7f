<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-130">
  <part name="frame" role="fixed">
    <mesh file="parts/frame.glb"/>
  </part>
  <part name="belt">
    <mesh file="parts/belt.glb"/>
  </part>
  <part name="oiled rod" at="0 -45 9" friction="0.1">
    <mesh file="parts/oiled-rod.glb"/>
  </part>
  <part name="dry rod" at="0 45 9" friction="0.6">
    <mesh file="parts/dry-rod.glb"/>
  </part>
  <joint name="belt" type="prismatic" parent="frame" child="belt" axis="1 0 0" limits="-20 575"/>
</assembly>
