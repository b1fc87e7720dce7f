<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1">
  <part name="base" role="fixed">
    <capsule radius="10" length="40" for="looks" replaced="true" texture="wood.png"/>
    <hull points="0 0 30 30 0 0 0 30 0 0 0 0" for="collision" proxy="true"/>
    <sensor name="eye" type="camera" at="0 0 50" fov="70" width="640" height="480" near="20" far="5000" rate="30"/>
    <sensor name="scanner" type="lidar" fov="360" vertical-fov="30" width="360" height="16" near="100" far="12000" rate="10"/>
  </part>
  <part name="left_arm" planning-group="arm">
    <ellipsoid size="20 20 60"/>
    <mjcf><![CDATA[<body gravcomp="1"/>]]></mjcf>
  </part>
  <part name="left_hand">
    <mesh file="../cases/cube.wrl" body="1" unit="mm" source="0" decimate="0.5"/>
  </part>
  <part name="wedge">
    <polyhedron points="0 0 0 10 0 0 0 10 0 0 0 10" triangles="0 2 1 0 1 3 0 3 2 1 2 3"/>
  </part>
  <part name="lost">
    <mesh file="lost.step" body="Cube" unit="mm"/>
  </part>
  <part name="ball"/>
  <part name="hip_yaw"/>
  <part name="hip_pitch"/>
  <joint name="left_shoulder" type="revolute" parent="base" child="left_arm" at="0 0 100" limits="-90 90" control="velocity" kp="50" kv="2" gear="100"/>
  <joint name="left_wrist" type="revolute" parent="left_arm" child="left_hand" at="0 0 60" limits="-90 90" stacked="true"/>
  <joint name="hip_yaw" type="continuous" parent="base" child="hip_yaw" control="none"/>
  <joint name="hip_pitch" type="continuous" parent="hip_yaw" child="hip_pitch" axis="0 1 0" stacked="true" control="none"/>
  <joint name="hip_roll" type="continuous" parent="hip_pitch" child="ball" axis="1 0 0" stacked="true" compound="ball" compound-name="hip" control="none"/>
  <exercise task="Hang the arm on the base." tolerance="2">
    <kind name="base" part="base"/>
    <kind name="arm" part="left_arm"/>
    <place kind="base"/>
    <place kind="arm"/>
    <join places="1 2" by="turning" measures="100 0 0"/>
    <attempt when="2027-01-02T10:00:00Z" who="Group 1" command="submit" reason="A part is missing."/>
  </exercise>
  <texture name="wood.png" file="../cases/wood.png"/>
  <include name="arm" file="arm.xacro" prefix="left_" mirror="y">
    <arg>length:=60</arg>
    <package-path>packages</package-path>
    <link name="left_arm" joint="left_shoulder" part="left_arm" sums="1 2 0 0 3 4 5 0 6 7 0 0"/>
  </include>
  <source file="lost.step">
    <body name="Cube" place="Hand/Cube" signature="2400 0 0 0 55.5555556 55.5555556 55.5555556 0 0 0 0 0 0"/>
  </source>
</assembly>
