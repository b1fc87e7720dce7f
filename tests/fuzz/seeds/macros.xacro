<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="count" default="2"/>
  <xacro:property name="sizes" value="${dict(a=[0.1, 0.2, pi / 9], b='x y'.split(' '))}"/>
  <xacro:property name="mount"><origin xyz="0 0 ${2 ** -3 + 7 // 2 % 2}"/></xacro:property>
  <xacro:macro name="limb" params="n parent:=base side:=^|1 *at **more">
    <link name="l${n}"><visual><geometry>
      <box size="${' '.join([str(x) for x in sizes['a'] if x > 0])}"/>
    </geometry></visual><xacro:insert_block name="more"/></link>
    <joint name="j${n}" type="${'fixed' if n in (1, 5) and not side &lt; 0 else 'continuous'}">
      <parent link="${parent}"/><child link="l${n}"/><xacro:insert_block name="at"/>
      <xacro:attribute name="note" value="${'%s-%.2f' % (sizes.b[-1], max(sizes.a[1:]))}"/>
    </joint>
    <xacro:if value="${n > 1}">
      <xacro:limb n="${n - 1}" parent="l${n}"><origin rpy="${radians(9)} 0 0"/><none/></xacro:limb>
    </xacro:if>
  </xacro:macro>
  <xacro:unless value="$(eval 1 == 2)"><link name="base"/></xacro:unless>
  <xacro:limb n="$(arg count)"><origin/><more><xacro:element xacro:name="a"/></more></xacro:limb>
</robot>
