<?xml version="1.0"?>
<!-- Shapes that are both seen and felt. -->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="paints" value="${dict(white='0.93 0.93 0.91', grey='0.55 0.57 0.6',
                                              dark='0.16 0.17 0.19', blue='0.21 0.52 0.89')}"/>

  <xacro:macro name="solid" params="paint at:='0 0 0' rpy:='0 0 0' *shape">
    <visual>
      <origin xyz="${at}" rpy="${rpy}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
      <material name="${paint}"><color rgba="${paints[paint]} 1"/></material>
    </visual>
    <collision>
      <origin xyz="${at}" rpy="${rpy}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
    </collision>
  </xacro:macro>

  <!-- As a box that is full. -->
  <xacro:macro name="weight" params="kg x y z at:='0 0 0'">
    <inertial>
      <origin xyz="${at}"/>
      <mass value="${kg}"/>
      <inertia ixx="${kg * (y**2 + z**2) / 12}" iyy="${kg * (x**2 + z**2) / 12}"
               izz="${kg * (x**2 + y**2) / 12}" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </xacro:macro>
</robot>
