<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-8">
  <part name="base" role="fixed" rank="1">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="ring69" at="-210 215 -3" rank="2">
    <mesh file="parts/ring69.glb"/>
    <slot type="inner-gear" teeth="69" module="2" length="10"/>
  </part>
  <part name="ring72" at="0 215 -3" rank="2">
    <mesh file="parts/ring72.glb"/>
    <slot type="inner-gear" teeth="72" module="2" length="10"/>
  </part>
  <part name="ring75" at="210 215 -3" rank="2">
    <mesh file="parts/ring75.glb"/>
    <slot type="inner-gear" teeth="75" module="2" length="10"/>
  </part>
  <part name="carrier" at="-235 0 -5" rank="3">
    <mesh file="parts/carrier.glb"/>
  </part>
  <part name="sun33" at="-210 215 -3" rank="6">
    <mesh file="parts/sun33.glb"/>
    <slot type="gear" teeth="33" module="2" length="10"/>
  </part>
  <part name="sun36" at="0 215 -3" rank="6">
    <mesh file="parts/sun36.glb"/>
    <slot type="gear" teeth="36" module="2" length="10"/>
  </part>
  <part name="sun39" at="210 215 -3" rank="6">
    <mesh file="parts/sun39.glb"/>
    <slot type="gear" teeth="39" module="2" length="10"/>
  </part>
  <part name="pin-1" at="-135 75 -5" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="pin-2" at="-135 25 -5" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="pin-3" at="-135 -25 -5" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="pin-4" at="-135 -75 -5" rank="4">
    <mesh file="parts/pin.glb"/>
  </part>
  <part name="planet15-1" at="150 75 -3" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-2" at="150 25 -3" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-3" at="150 -25 -3" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-4" at="150 -75 -3" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet18-1" at="200 75 -3" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="planet18-2" at="200 25 -3" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="planet18-3" at="200 -25 -3" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="planet18-4" at="200 -75 -3" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
  </part>
  <part name="planet21-1" at="255 75 -3" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-2" at="255 25 -3" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-3" at="255 -25 -3" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-4" at="255 -75 -3" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
</assembly>
