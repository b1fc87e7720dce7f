<?xml version="1.0" encoding="UTF-8"?>
<!-- The slider-crank of Chou and Liou (1993), made wholly of features. Change a dimension, and all
     that depends on it follows. -->
<assembly version="1">
  <dimension name="stroke" value="60"/>
  <dimension name="rod" value="110"/>
  <dimension name="bore" value="50"/>
  <dimension name="pin" value="12"/>
  <!-- The heights of the crank's axis and of the top, and how far back the wall stands. -->
  <dimension name="axis" value="stroke/2+40"/>
  <dimension name="top" value="axis+rod+stroke/2+30"/>
  <dimension name="wall" value="bore/2+12"/>
  <part name="block" role="fixed" rotate="0 0 180" colour="#9a9996" density="2700">
    <box size="140 bore+70 12" at="0 15 6" name="foot"/>
    <fillet radius="10" edges="z"/>
    <box size="60 16 top" at="0 wall top/2" name="wall"/>
    <wedge size="26 16 60" at="43 wall 42"/>
    <wedge size="26 16 60" at="-43 wall 42" rotate="0 0 180"/>
    <cylinder radius="bore/2+6" length="stroke+30" at="0 0 top-stroke/2-15" name="barrel"/>
    <hole diameter="bore" depth="stroke+30" tolerance="H8" at="0 0 top" name="bore"/>
    <pocket length="bore*0.6" width="stroke+10" depth="bore/2" radius="8" at="0 -bore/2-6 top-stroke/2-15" rotate="90 0 0" name="window"/>
    <hole diameter="20" tolerance="H7" at="0 wall axis" rotate="90 0 0" name="main bearing"/>
    <counterbore screw="M6" at="-56 -bore/2-6 12" row="2 112 2 bore+44"/>
  </part>
  <part name="crank" colour="#3584e4" density="7850">
    <cylinder radius="stroke/2+12" length="10" at="0 0 13" name="web"/>
    <step width="stroke/2" depth="10" at="stroke/4 stroke/2+16 18" rotate="0 0 60"/>
    <step width="stroke/2" depth="10" at="stroke/4 -stroke/2-16 18" rotate="0 0 -60"/>
    <cylinder radius="10" length="wall" tolerance="g6" at="0 0 wall/2+14" name="journal"/>
    <cylinder radius="pin/2" length="22" tolerance="g6" at="stroke/2 0 3" name="crank pin"/>
  </part>
  <part name="rod" colour="#f5c211" density="7850">
    <box size="rod 14 8" at="rod/2 0 0"/>
    <cylinder radius="pin/2+5" length="12" row="2 rod"/>
    <pocket length="rod-40" width="7" depth="2" radius="3.5" at="rod/2 0 4"/>
    <pocket length="rod-40" width="7" depth="2" radius="3.5" at="rod/2 0 -4" rotate="180 0 0"/>
    <hole diameter="pin" tolerance="H7" row="2 rod"/>
  </part>
  <part name="wrist pin" colour="#deddda" density="7850">
    <cylinder radius="pin/2" length="bore-6" tolerance="g6"/>
    <chamfer distance="0.5" edges="all"/>
  </part>
  <part name="piston" colour="#e66100" density="2700">
    <cylinder radius="bore/2" length="44" tolerance="f7" at="0 0 4"/>
    <chamfer distance="1" edges="all"/>
    <torus ring-radius="bore/2" tube-radius="1.2" at="0 0 20" void="true" name="ring groove"/>
    <torus ring-radius="bore/2" tube-radius="1.2" at="0 0 15" void="true" name="ring groove"/>
    <pocket length="bore*0.7" width="14" depth="32" radius="3" at="0 0 -18" rotate="180 0 0"/>
    <hole diameter="pin" tolerance="H7" rotate="90 0 0"/>
  </part>
  <joint name="crank" type="continuous" parent="block" child="crank" at="0 0 axis" rotate="-90 0 0"/>
  <joint name="big end" type="continuous" parent="crank" child="rod" at="stroke/2 0 0" rotate="0 0 -90-asin(stroke/2/rod)" passive="true"/>
  <joint name="small end" parent="rod" child="wrist pin" at="rod 0 0"/>
  <joint name="slide" type="prismatic" parent="block" child="piston" at="0 0 axis+sqrt(rod^2-(stroke/2)^2)" limits="-200 200" passive="true"/>
  <loop>
    <end part="wrist pin"/>
    <end part="piston" axis="0 1 0"/>
  </loop>
  <timeline>
    <column joint="crank"/>
    <row time="0" values="0"/>
    <row time="4" values="720"/>
  </timeline>
  <placed-for dimensions="stroke=60 rod=110 bore=50 pin=12 axis=70 top=240 wall=37"/>
</assembly>
