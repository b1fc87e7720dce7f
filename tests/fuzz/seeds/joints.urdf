<robot name="joints">
  <link name="a"/><link name="b"/><link name="c"/><link name="d"/>
  <joint name="j" type="revolute">
    <parent link="a"/><child link="b"/><origin xyz="1 0 0"/><axis xyz="0 0 1"/>
    <limit lower="-1" upper="1" effort="5" velocity="2"/><dynamics damping="1"/>
  </joint>
  <joint name="k" type="prismatic">
    <parent link="b"/><child link="c"/><limit upper="1"/>
    <mimic joint="j" multiplier="0.5" offset="0.1"/>
  </joint>
  <joint name="l" type="planar"><parent link="c"/><child link="d"/></joint>
</robot>
