<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" name="specimen" threshold="0.25" floor="-60">
  <part name="base" role="fixed" at="100 0 0" rotate="0 0 90">
    <mesh file="../cases/j3.wrl" body="1" fineness="fine" unit="mm"/>
  </part>
  <part name="前腕 &amp; &lt;ä&gt;" scale="-1 2 1">
    <mesh file="../cases/cap.wrl" unit="2.5" up="y" at="10 0 0" rotate="0 0 90" scale="1 1 2"/>
  </part>
  <part name="slider">
    <box size="10 20 30" at="0 0 15" for="looks" colour="#ff000080" material="red glass" name="cover">
      <urdf><![CDATA[<drake:accepting_renderer name="a"/>]]></urdf>
    </box>
    <cylinder radius="5" length="40" rotate="0 90 0" for="collision"/>
    <inertia mass="1.5" at="0 0 15" moments="0.002 0.003 0.004" products="0.0001 0 -0.0002"/>
    <urdf><![CDATA[<contact stiffness="3"/>]]></urdf>
  </part>
  <part name="wheel" colour="#3584e4" density="2700" friction="0.4" force="0 -2.5 0">
    <sphere radius="8" scale="1 0.5 1"/>
  </part>
  <part name="tool point"/>
  <part name="table" role="environment" at="0 500 0" rotate="30 -12.5 270">
    <box size="400 400 10"/>
  </part>
  <part name="spare" at="0.000000001 0 0"/>
  <part name="finger" mass="0.05"/>
  <part name="idler" rank="3">
    <slot type="hole" at="0 0 2" axis="0 1 0" diameter="5" length="4" taken-by="table"/>
    <slot type="peg" across="0 1 0" width="8" height="4" length="10" hidden="true"/>
    <slot type="gear" teeth="18" module="2" length="8"/>
    <path order="-1">
      <step at="0 30 0"/>
      <step at="0 30 20" rotate="0 0 45"/>
    </path>
  </part>
  <joint name="elbow" type="revolute" parent="base" child="前腕 &amp; &lt;ä&gt;" at="0 0 100" axis="2 0 0" pivot="0 0 -10" limits="-30 120"/>
  <joint name="rail" type="prismatic" parent="前腕 &amp; &lt;ä&gt;" child="slider" at="0 0 50" limits="5 80" effort="200" speed="50">
    <urdf><![CDATA[<dynamics damping="0.7"/>]]></urdf>
  </joint>
  <joint name="axle" type="continuous" parent="slider" child="wheel" rotate="0 0 30"/>
  <joint name="weld" parent="wheel" child="tool point" at="8 0 0"/>
  <joint name="grip" type="prismatic" parent="tool point" child="finger"/>
  <joint name="spindle" type="continuous" parent="table" child="idler" at="10 0 0" axis="0 1 0" passive="true"/>
  <coupling joint="grip" offset="-3">
    <leader joint="elbow" ratio="0.1"/>
    <leader joint="rail"/>
  </coupling>
  <loop>
    <end part="table" pivot="10 0 0" axis="0 1 0"/>
    <end part="idler" axis="0 1 0"/>
  </loop>
  <allow part="base" with="wheel"/>
  <pose>
    <set joint="elbow" value="90"/>
    <set joint="rail" value="20"/>
    <set joint="axle" value="420"/>
  </pose>
  <pose name="folded">
    <set joint="elbow" value="-30"/>
  </pose>
  <urdf><![CDATA[<gazebo reference="base"/>]]></urdf>
</assembly>
