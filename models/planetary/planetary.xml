<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-8">
  <part name="base" role="fixed" rank="1">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="ring72" rank="2">
    <mesh file="parts/ring72.glb"/>
    <slot type="inner-gear" teeth="72" module="2" length="10"/>
  </part>
  <part name="carrier" rank="3">
    <mesh file="parts/carrier.glb"/>
  </part>
  <part name="sun36" rank="6">
    <mesh file="parts/sun36.glb"/>
    <slot type="gear" teeth="36" module="2" length="10"/>
  </part>
  <part name="pin-1" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="planet18-1" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="pin-2" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="planet18-2" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="pin-3" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="planet18-3" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="pin-4" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="planet18-4" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <joint name="ring" parent="base" child="ring72" at="0 0 15"/>
  <joint name="carrier" type="continuous" parent="base" child="carrier" at="0 0 5"/>
  <joint name="sun" type="continuous" parent="base" child="sun36" at="0 0 15"/>
  <joint name="pin-1" parent="carrier" child="pin-1" at="54 0 0"/>
  <joint name="planet-1" type="continuous" parent="pin-1" child="planet18-1" at="0 0 10"/>
  <joint name="pin-2" parent="carrier" child="pin-2" at="0 54 0"/>
  <joint name="planet-2" type="continuous" parent="pin-2" child="planet18-2" at="0 0 10"/>
  <joint name="pin-3" parent="carrier" child="pin-3" at="-54 0 0"/>
  <joint name="planet-3" type="continuous" parent="pin-3" child="planet18-3" at="0 0 10"/>
  <joint name="pin-4" parent="carrier" child="pin-4" at="0 -54 0"/>
  <joint name="planet-4" type="continuous" parent="pin-4" child="planet18-4" at="0 0 10"/>
  <coupling joint="carrier">
    <leader joint="sun" ratio="0.333333333333"/>
  </coupling>
  <coupling joint="planet-1" offset="10">
    <leader joint="sun" ratio="-2"/>
    <leader joint="carrier" ratio="2"/>
  </coupling>
  <coupling joint="planet-2">
    <leader joint="sun" ratio="-2"/>
    <leader joint="carrier" ratio="2"/>
  </coupling>
  <coupling joint="planet-3" offset="10">
    <leader joint="sun" ratio="-2"/>
    <leader joint="carrier" ratio="2"/>
  </coupling>
  <coupling joint="planet-4">
    <leader joint="sun" ratio="-2"/>
    <leader joint="carrier" ratio="2"/>
  </coupling>
</assembly>
