<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1">
  <dimension name="side" value="100"/>
  <dimension name="half" value="side/2"/>
  <part name="block" role="fixed">
    <box size="side side 20" at="0 0 -10" name="blank"/>
    <fillet radius="5" edges="z"/>
    <chamfer distance="1" at="0 half 0"/>
    <cone bottom-radius="5" top-radius="2" length="6" at="-30 30 3"/>
    <torus ring-radius="6" tube-radius="1" at="-10 30 0" void="true"/>
    <wedge size="8 8 8" at="10 30 4" off="true"/>
    <extrusion outline="0 0, 8 0, 0 side/10" length="4" at="25 25 2"/>
    <revolution outline="2 0, 5 0, 2 4" angle="180" at="-30 10 0"/>
    <cylinder radius="3" length="10" tolerance="-0.02 0" at="-10 10 5"/>
    <hole diameter="8" depth="10" tolerance="H7" at="10 10 0"/>
    <counterbore screw="M3" at="30 5 0" circle="2 10"/>
    <counterbore diameter="3" head-diameter="6" head-depth="2" at="-30 -10 0" row="2 8 2 -8"/>
    <countersink diameter="3" head-diameter="6" angle="82" depth="9" at="0 -10 0"/>
    <pocket length="10" width="8" depth="3" radius="2" at="20 -12 0"/>
    <step width="2" depth="2" at="half 0 0"/>
    <open-slot width="3" depth="2" at="0 -30 0"/>
    <blind-slot width="3" depth="2" at="0 -40 0"/>
  </part>
  <part name="lid">
    <box size="side side 2"/>
  </part>
  <joint name="hinge" type="continuous" parent="block" child="lid" at="0 0 half" rotate="0 0 side/10"/>
  <placed-for dimensions="side=100 half=50"/>
</assembly>
