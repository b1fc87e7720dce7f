<?xml version="1.0"?>
<robot name="base" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="solids.xacro"/>
  <xacro:property name="radius" value="0.11"/>

  <link name="chassis">
    <xacro:weight kg="40" x="0.66" y="0.42" z="0.16" at="0 0 0.15"/>
    <xacro:solid paint="white" at="0 0 0.15"><box size="0.66 0.42 0.16"/></xacro:solid>
    <xacro:solid paint="blue" at="0 0 0.24"><box size="0.62 0.38 0.02"/></xacro:solid>
    <xacro:solid paint="dark" at="0.25 0 0.265"><cylinder radius="0.04" length="0.03"/></xacro:solid>
  </link>

  <link name="deck"/>
  <joint name="deck_joint" type="fixed">
    <parent link="chassis"/><child link="deck"/><origin xyz="-0.08 0 0.25"/>
  </joint>

  <xacro:macro name="wheel" params="name ahead left">
    <link name="${name}_wheel">
      <xacro:weight kg="1.5" x="0.19" y="0.06" z="0.19"/>
      <xacro:solid paint="dark" rpy="${pi / 2} 0 0">
        <cylinder radius="${radius}" length="0.06"/>
      </xacro:solid>
      <xacro:solid paint="grey" rpy="${pi / 2} 0 0">
        <cylinder radius="${radius / 2}" length="0.07"/>
      </xacro:solid>
    </link>
    <joint name="${name}_axle" type="continuous">
      <parent link="chassis"/><child link="${name}_wheel"/>
      <origin xyz="${0.21 * ahead} ${0.25 * left} ${radius}"/><axis xyz="0 1 0"/>
      <limit effort="30" velocity="12"/>
    </joint>
  </xacro:macro>

  <xacro:wheel name="front_left" ahead="1" left="1"/>
  <xacro:wheel name="front_right" ahead="1" left="-1"/>
  <xacro:wheel name="rear_left" ahead="-1" left="1"/>
  <xacro:wheel name="rear_right" ahead="-1" left="-1"/>
</robot>
