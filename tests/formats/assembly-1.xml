<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" threshold="0.25" floor="-60">
  <part name="base" role="fixed" at="100 0 0" rotate="0 0 90">
    <mesh file="../cases/j3.wrl" unit="mm"/>
  </part>
  <part name="前腕 &amp; &lt;ä&gt;" scale="-1 2 1">
    <mesh file="../cases/cap.wrl" unit="2.5" up="y" at="10 0 0" rotate="0 0 90" scale="1 1 2"/>
  </part>
  <part name="slider">
    <box size="10 20 30" at="0 0 15" for="looks"/>
    <cylinder radius="5" length="40" rotate="0 90 0" for="collision"/>
  </part>
  <part name="wheel" colour="#3584e4">
    <sphere radius="8" scale="1 0.5 1"/>
  </part>
  <part name="tool point"/>
  <part name="table" role="environment" at="0 500 0" rotate="30 -12.5 270">
    <box size="400 400 10"/>
  </part>
  <part name="spare" at="0.000000001 0 0"/>
  <joint name="elbow" type="revolute" parent="base" child="前腕 &amp; &lt;ä&gt;" at="0 0 100" axis="2 0 0" pivot="0 0 -10" limits="-30 120"/>
  <joint name="rail" type="prismatic" parent="前腕 &amp; &lt;ä&gt;" child="slider" at="0 0 50" limits="5 80"/>
  <joint name="axle" type="continuous" parent="slider" child="wheel" rotate="0 0 30"/>
  <joint name="weld" parent="wheel" child="tool point" at="8 0 0"/>
  <pose>
    <set joint="elbow" value="90"/>
    <set joint="rail" value="20"/>
    <set joint="axle" value="420"/>
  </pose>
  <pose name="folded">
    <set joint="elbow" value="-30"/>
  </pose>
</assembly>
