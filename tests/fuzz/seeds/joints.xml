<assembly version="1">
  <part name="a"><inertia mass="2" at="0 0 1" moments="3 4 5" products="1 0 0"/></part>
  <part name="b"/><part name="c"/><part name="d"/>
  <joint name="j" type="revolute" parent="a" child="b" axis="2 0 0" pivot="0 0 1" limits="-30 90"/>
  <joint name="k" type="prismatic" parent="b" child="c" at="0 0 5" limits="5 80" speed="2"/>
  <joint name="l" type="continuous" parent="c" child="d" rotate="0 0 30" effort="3"/>
  <coupling joint="l" offset="5"><leader joint="j" ratio="-2"/></coupling>
  <pose><set joint="j" value="45"/></pose>
  <pose name="folded"><set joint="k" value="20"/></pose>
</assembly>
