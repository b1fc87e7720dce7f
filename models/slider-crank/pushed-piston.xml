<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-8">
  <part name="base" role="fixed" rank="1">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="crank" rank="2">
    <mesh file="parts/crank.glb"/>
  </part>
  <part name="rod" rank="3">
    <mesh file="parts/rod.glb"/>
  </part>
  <part name="piston" force="-0.2 0 0" rank="4">
    <mesh file="parts/piston.glb"/>
  </part>
  <joint name="crank" type="continuous" parent="base" child="crank" at="0 0 12"/>
  <joint name="rod" type="continuous" parent="crank" child="rod" at="30 0 12" passive="true"/>
  <joint name="piston" type="prismatic" parent="base" child="piston" at="100 0 12" axis="1 0 0" limits="-32 32" passive="true"/>
  <loop>
    <end part="rod" pivot="100 0 0"/>
    <end part="piston" pivot="0 0 12"/>
  </loop>
  <pose>
    <set joint="crank" value="90"/>
    <set joint="rod" value="-107.458"/>
    <set joint="piston" value="-4.606"/>
  </pose>
</assembly>
