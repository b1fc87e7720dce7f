<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="0">
  <part name="base">
    <mesh file="parts/base.glb"/>
  </part>
  <part name="torso">
    <mesh file="parts/torso.glb"/>
  </part>
  <part name="neck">
    <mesh file="parts/neck.wrl" unit="mm"/>
  </part>
  <part name="head">
    <mesh file="parts/head.glb"/>
  </part>
  <part name="arm mount">
    <mesh file="parts/mount.glb"/>
  </part>
  <part name="tray mount">
    <mesh file="parts/mount.glb"/>
  </part>
  <part name="tray">
    <mesh file="parts/tray.glb"/>
  </part>
  <part name="cup">
    <mesh file="parts/cup.glb"/>
  </part>
  <part name="shoulder" at="-280 -400 44" rotate="0 -90 0">
    <mesh file="parts/shoulder.wrl" unit="mm"/>
  </part>
  <part name="upper arm" at="-40 -400 45" rotate="0 -90 0">
    <mesh file="parts/upper-arm.glb"/>
  </part>
  <part name="elbow fork" at="200 -400 41" rotate="0 -90 0">
    <mesh file="parts/elbow-fork.wrl" unit="mm"/>
  </part>
  <part name="forearm" at="-280 -560 40" rotate="0 -90 0">
    <mesh file="parts/forearm.glb"/>
  </part>
  <part name="wrist fork" at="-40 -560 35" rotate="0 -90 0">
    <mesh file="parts/wrist-fork.wrl" unit="mm"/>
  </part>
  <part name="cuff" at="200 -560 32" rotate="0 -90 0">
    <mesh file="parts/cuff.wrl" unit="mm"/>
  </part>
  <part name="palm" at="-280 -720 30" rotate="0 -90 0">
    <mesh file="parts/palm.glb"/>
  </part>
  <part name="left finger" at="-40 -720 13" rotate="0 -90 0">
    <mesh file="parts/finger.wrl" unit="mm"/>
  </part>
  <part name="right finger" at="200 -720 13" rotate="0 -90 0">
    <mesh file="parts/finger.wrl" unit="mm"/>
  </part>
  <part name="tool point"/>
  <part name="left wheel">
    <mesh file="parts/wheel.wrl" unit="mm"/>
  </part>
  <part name="right wheel">
    <mesh file="parts/wheel.wrl" unit="mm"/>
  </part>
  <part name="front caster">
    <mesh file="parts/caster.wrl" unit="mm"/>
  </part>
  <part name="front roller">
    <mesh file="parts/roller.wrl" unit="mm"/>
  </part>
  <part name="rear caster">
    <mesh file="parts/caster.wrl" unit="mm"/>
  </part>
  <part name="rear roller">
    <mesh file="parts/roller.wrl" unit="mm"/>
  </part>
  <part name="lidar">
    <mesh file="parts/lidar.wrl" unit="mm"/>
  </part>
  <joint name="lift" type="prismatic" parent="base" child="torso" at="0 0 477.5" limits="0 150"/>
  <joint name="head pan" type="revolute" parent="torso" child="neck" at="0 0 556.8" limits="-120 120"/>
  <joint name="head tilt" type="revolute" parent="neck" child="head" at="0 0 40" axis="0 1 0" limits="-25 25"/>
  <joint name="arm mount" parent="torso" child="arm mount" at="0 -233 420"/>
  <joint name="tray mount" parent="torso" child="tray mount" at="0 233 420"/>
  <joint name="tray swing" type="revolute" parent="tray mount" child="tray" limits="-20 90"/>
  <joint name="cup" parent="tray" child="cup" at="225 0 -199.2" rotate="0 0 110"/>
  <joint name="tool point" parent="palm" child="tool point" at="0 0 -122"/>
  <joint name="left wheel" type="continuous" parent="base" child="left wheel" at="0 226 95" axis="0 1 0"/>
  <joint name="right wheel" type="continuous" parent="base" child="right wheel" at="0 -226 95" rotate="0 0 180" axis="0 -1 0"/>
  <joint name="front caster" type="continuous" parent="base" child="front caster" at="180 0 61.2"/>
  <joint name="front roller" type="continuous" parent="front caster" child="front roller" at="-16 0 -37.2" axis="0 1 0"/>
  <joint name="rear caster" type="continuous" parent="base" child="rear caster" at="-180 0 61.2"/>
  <joint name="rear roller" type="continuous" parent="rear caster" child="rear roller" at="-16 0 -37.2" axis="0 1 0"/>
  <joint name="lidar" parent="base" child="lidar" at="172 0 232.8"/>
</assembly>
