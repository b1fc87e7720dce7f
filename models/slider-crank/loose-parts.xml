<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-8">
  <part name="base" role="fixed" rank="1">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="crank" at="-15 -90 -4" rank="2">
    <mesh file="parts/crank.glb"/>
  </part>
  <part name="rod" at="55 -75 -5" rank="3">
    <mesh file="parts/rod.glb"/>
  </part>
  <part name="piston" at="105 -110 0.5" rank="4">
    <mesh file="parts/piston.glb"/>
  </part>
</assembly>
