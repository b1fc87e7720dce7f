<?xml version="1.0"?>
<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="size" default="short"/>
  <xacro:include filename="solids.xacro"/>
  <xacro:property name="sheet" value="${xacro.load_yaml('arm.yaml')}"/>
  <xacro:property name="size" value="$(arg size)"/>

  <link name="foot">
    <xacro:weight kg="2" x="0.13" y="0.13" z="0.05" at="0 0 0.025"/>
    <xacro:solid paint="dark" at="0 0 0.025"><cylinder radius="0.075" length="0.05"/></xacro:solid>
  </link>

  <!-- A tube on a joint at the end of its parent. One that bends has a hub. -->
  <xacro:macro name="segment" params="name joint parent after length radius kg bends:=true">
    <link name="${name}">
      <xacro:weight kg="${kg}" x="${2 * radius}" y="${2 * radius}" z="${length}"
                    at="0 0 ${length / 2}"/>
      <xacro:solid paint="white" at="0 0 ${length / 2}">
        <cylinder radius="${radius}" length="${length}"/>
      </xacro:solid>
      <xacro:if value="${bends}">
        <xacro:solid paint="blue" rpy="${pi / 2} 0 0">
          <cylinder radius="${1.25 * radius}" length="${3 * radius}"/>
        </xacro:solid>
      </xacro:if>
    </link>
    <joint name="${joint}" type="revolute">
      <parent link="${parent}"/><child link="${name}"/><origin xyz="0 0 ${after}"/>
      <axis xyz="${'0 1 0' if bends else '0 0 1'}"/>
      <xacro:property name="travel" value="${sheet.bend if bends else pi}"/>
      <limit lower="${-travel}" upper="${travel}" effort="${40 * kg}" velocity="2"/>
    </joint>
  </xacro:macro>

  <xacro:segment name="turret" joint="waist" parent="foot" after="0.05"
                 length="0.14" radius="0.052" kg="2" bends="false"/>
  <xacro:segment name="upper_arm" joint="shoulder" parent="turret" after="0.14"
                 length="${sheet[size].upper_arm}" radius="0.044" kg="2.5"/>
  <xacro:segment name="forearm" joint="elbow" parent="upper_arm" after="${sheet[size].upper_arm}"
                 length="${sheet[size].forearm}" radius="0.037" kg="1.5"/>
  <xacro:segment name="hand" joint="wrist" parent="forearm" after="${sheet[size].forearm}"
                 length="0.09" radius="0.031" kg="0.6"/>
  <xacro:segment name="flange" joint="twist" parent="hand" after="0.09"
                 length="0.015" radius="0.035" kg="0.2" bends="false"/>

  <link name="tool"/>
  <joint name="tool_joint" type="fixed">
    <parent link="flange"/><child link="tool"/><origin xyz="0 0 0.015"/>
  </joint>
</robot>
