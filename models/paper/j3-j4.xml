<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1">
  <part name="J3" role="fixed">
    <mesh file="j3.wrl" unit="mm"/>
  </part>
  <part name="J4">
    <mesh file="j4.wrl" unit="mm"/>
  </part>
  <joint name="elbow" type="revolute" parent="J3" child="J4" at="30 0 0" rotate="-90 0 0" axis="1 0 0"/>
</assembly>
