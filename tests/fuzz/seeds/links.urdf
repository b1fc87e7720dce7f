<?xml version="1.0"?>
<robot name="links" xmlns:x="urn:x">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <link name="a">
    <visual name="v">
      <origin xyz="0 0 1" rpy="0 1.5 0"/><geometry><box size="1 2 3"/></geometry>
      <material name="red"/>
    </visual>
    <visual><geometry><mesh filename="package://p/faces.wrl" scale="2 1 -1"/></geometry></visual>
    <collision><geometry><cylinder radius="1" length="2"/></geometry><x:soft/></collision>
    <inertial>
      <origin quat_xyzw="0 0 1 1"/><mass value="2"/><inertia ixx="1" iyy="1" izz="1" ixy="0.1"/>
    </inertial>
  </link>
  <gazebo reference="a"><mu>0.5</mu><!-- kept --></gazebo>
</robot>
