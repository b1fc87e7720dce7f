<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" name="mobile-manipulator">
  <part name="chassis" role="fixed">
    <box size="660 420 160" at="0 0 150" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </box>
    <box size="620 380 20" at="0 0 240" colour="#3685e3" material="blue">
      <urdf><![CDATA[<visual/>
<material name="blue"><color rgba="0.21 0.52 0.89 1"/></material>]]></urdf>
    </box>
    <cylinder radius="40" length="30" at="250 0 265" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="40" at="0 0 150" moments="0.673333333333 1.53733333333 2.04"/>
    <sensor name="lidar" type="lidar" at="250 0 290" fov="360" width="360" height="1" near="100" far="12000" rate="10"/>
  </part>
  <part name="deck" mass="0"/>
  <part name="front_left_wheel">
    <cylinder radius="110" length="60" rotate="90 0 0" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="55" length="70" rotate="90 0 0" colour="#8c9199" material="grey">
      <urdf><![CDATA[<visual/>
<material name="grey"><color rgba="0.55 0.57 0.6 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="1.5" moments="0.0049625 0.009025 0.0049625"/>
  </part>
  <part name="front_right_wheel">
    <cylinder radius="110" length="60" rotate="90 0 0" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="55" length="70" rotate="90 0 0" colour="#8c9199" material="grey">
      <urdf><![CDATA[<visual/>
<material name="grey"><color rgba="0.55 0.57 0.6 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="1.5" moments="0.0049625 0.009025 0.0049625"/>
  </part>
  <part name="rear_left_wheel">
    <cylinder radius="110" length="60" rotate="90 0 0" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="55" length="70" rotate="90 0 0" colour="#8c9199" material="grey">
      <urdf><![CDATA[<visual/>
<material name="grey"><color rgba="0.55 0.57 0.6 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="1.5" moments="0.0049625 0.009025 0.0049625"/>
  </part>
  <part name="rear_right_wheel">
    <cylinder radius="110" length="60" rotate="90 0 0" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="55" length="70" rotate="90 0 0" colour="#8c9199" material="grey">
      <urdf><![CDATA[<visual/>
<material name="grey"><color rgba="0.55 0.57 0.6 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="1.5" moments="0.0049625 0.009025 0.0049625"/>
  </part>
  <part name="arm_foot" group="arm">
    <cylinder radius="75" length="50" at="0 0 25" colour="#292b30" material="dark">
      <urdf><![CDATA[<visual/>
<material name="dark"><color rgba="0.16 0.17 0.19 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="2" at="0 0 25" moments="0.00323333333333 0.00323333333333 0.00563333333333"/>
  </part>
  <part name="arm_turret" group="arm">
    <cylinder radius="52" length="140" at="0 0 70" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="2" at="0 0 70" moments="0.00506933333333 0.00506933333333 0.00360533333333"/>
  </part>
  <part name="arm_upper_arm" group="arm">
    <cylinder radius="44" length="300" at="0 0 150" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="55" length="132" rotate="90 0 0" colour="#3685e3" material="blue">
      <urdf><![CDATA[<visual/>
<material name="blue"><color rgba="0.21 0.52 0.89 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="2.5" at="0 0 150" moments="0.0203633333333 0.0203633333333 0.00322666666667"/>
  </part>
  <part name="arm_forearm" group="arm">
    <cylinder radius="37" length="260" at="0 0 130" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="46.25" length="111" rotate="90 0 0" colour="#3685e3" material="blue">
      <urdf><![CDATA[<visual/>
<material name="blue"><color rgba="0.21 0.52 0.89 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="1.5" at="0 0 130" moments="0.0091345 0.0091345 0.001369"/>
  </part>
  <part name="arm_hand" group="arm">
    <cylinder radius="31" length="90" at="0 0 45" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </cylinder>
    <cylinder radius="38.75" length="93" rotate="90 0 0" colour="#3685e3" material="blue">
      <urdf><![CDATA[<visual/>
<material name="blue"><color rgba="0.21 0.52 0.89 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="0.6" at="0 0 45" moments="0.0005972 0.0005972 0.0003844"/>
  </part>
  <part name="arm_flange" group="arm">
    <cylinder radius="35" length="15" at="0 0 7.5" colour="#edede8" material="white">
      <urdf><![CDATA[<visual/>
<material name="white"><color rgba="0.93 0.93 0.91 1"/></material>]]></urdf>
    </cylinder>
    <inertia mass="0.2" at="0 0 7.5" moments="8.54166666667e-05 8.54166666667e-05 0.000163333333333"/>
  </part>
  <part name="arm_tool" group="arm" mass="0"/>
  <part name="palm" group="gripper">
    <box size="50 120 40" at="0 0 20" colour="#8c9199">
      <mjcf><![CDATA[<geom/>]]></mjcf>
    </box>
    <ellipsoid size="28 50 28" at="-30 0 22" colour="#292b30">
      <mjcf><![CDATA[<geom/>]]></mjcf>
    </ellipsoid>
    <inertia mass="0.520525072003" at="-1.182944287 0 20.078862952" moments="0.000670115746442 0.000190265526234 0.000725281047793" products="0 1.18294428688e-06 0"/>
    <sensor name="camera" type="camera" at="-45 0 30" rotate="0 -90 0" fov="70" width="640" height="480" near="20" far="100000" rate="30"/>
    <mjcf><![CDATA[<body/>]]></mjcf>
  </part>
  <part name="left_finger" group="gripper">
    <capsule radius="8" length="66" at="0 0 37" rotate="180 0 0" colour="#f59926">
      <mjcf><![CDATA[<geom/>]]></mjcf>
    </capsule>
    <inertia mass="0.1" at="0 0 37" moments="5.08892173913e-05 5.08892173913e-05 3.11095652174e-06" products="0 0 -5.85114942427e-21"/>
  </part>
  <part name="right_finger" group="gripper">
    <capsule radius="8" length="66" at="0 0 37" rotate="180 0 0" colour="#f59926">
      <mjcf><![CDATA[<geom/>]]></mjcf>
    </capsule>
    <inertia mass="0.1" at="0 0 37" moments="5.08892173913e-05 5.08892173913e-05 3.11095652174e-06" products="0 0 -5.85114942427e-21"/>
  </part>
  <joint name="deck_joint" parent="chassis" child="deck" at="-80 0 250"/>
  <joint name="front_left_axle" type="continuous" parent="chassis" child="front_left_wheel" at="210 250 110" axis="0 1 0" effort="30" speed="687.549354157"/>
  <joint name="front_right_axle" type="continuous" parent="chassis" child="front_right_wheel" at="210 -250 110" axis="0 1 0" effort="30" speed="687.549354157"/>
  <joint name="rear_left_axle" type="continuous" parent="chassis" child="rear_left_wheel" at="-210 250 110" axis="0 1 0" effort="30" speed="687.549354157"/>
  <joint name="rear_right_axle" type="continuous" parent="chassis" child="rear_right_wheel" at="-210 -250 110" axis="0 1 0" effort="30" speed="687.549354157"/>
  <joint name="arm_waist" type="revolute" parent="arm_foot" child="arm_turret" at="0 0 50" effort="80" speed="114.591559026"/>
  <joint name="arm_shoulder" type="revolute" parent="arm_turret" child="arm_upper_arm" at="0 0 140" axis="0 1 0" limits="-120 120" effort="100" speed="114.591559026"/>
  <joint name="arm_elbow" type="revolute" parent="arm_upper_arm" child="arm_forearm" at="0 0 300" axis="0 1 0" limits="-120 120" effort="60" speed="114.591559026"/>
  <joint name="arm_wrist" type="revolute" parent="arm_forearm" child="arm_hand" at="0 0 260" axis="0 1 0" limits="-120 120" effort="24" speed="114.591559026"/>
  <joint name="arm_twist" type="revolute" parent="arm_hand" child="arm_flange" at="0 0 90" effort="8" speed="114.591559026"/>
  <joint name="arm_tool_joint" parent="arm_flange" child="arm_tool" at="0 0 15"/>
  <joint name="arm_foot_joint" parent="deck" child="arm_foot"/>
  <joint name="grip" type="prismatic" parent="palm" child="left_finger" at="0 45 40" axis="0 -1 0" limits="0 35" damping="20" control="position" kp="1000">
    <mjcf><![CDATA[<joint/>]]></mjcf>
  </joint>
  <joint name="grip_follower" type="prismatic" parent="palm" child="right_finger" at="0 -45 40" axis="0 1 0" limits="0 35" damping="20" control="none">
    <mjcf><![CDATA[<joint/>]]></mjcf>
  </joint>
  <joint name="palm_joint" parent="arm_tool" child="palm"/>
  <coupling joint="grip_follower">
    <leader joint="grip"/>
  </coupling>
  <pose>
    <set joint="arm_shoulder" value="-25"/>
    <set joint="arm_elbow" value="85"/>
    <set joint="arm_wrist" value="70"/>
  </pose>
  <urdf><![CDATA[<robot/>]]></urdf>
  <mjcf><![CDATA[<actuator mortise-include="gripper"><general name="grip" joint="grip" gaintype="fixed" biastype="affine" gainprm="1000" biasprm="0 -1000"/></actuator>]]></mjcf>
  <include name="arm" file="arm.urdf.xacro" prefix="arm_">
    <link name="arm_foot" part="arm_foot" sums="314248.645663 22648.5605565 0 0 0 0 0 0 0 0 0 0"/>
    <link name="arm_turret" joint="arm_waist" part="arm_turret" sums="315173.50401 25110.6137856 0 0 839036.523723 167.099638512 1.30129028457 0 113.13708499 2.82842712475 0 0"/>
    <link name="arm_upper_arm" joint="arm_shoulder" part="arm_upper_arm" sums="654917.017212 74339.1834959 0 0 376978.222015 125.678282274 0.867526856379 0 141.421356237 2.82842712475 0 0"/>
    <link name="arm_forearm" joint="arm_elbow" part="arm_forearm" sums="654679.972233 33776.4081209 0 0 30742.6111373 125.678282274 0.867526856379 0 84.8528137424 2.82842712475 0 0"/>
    <link name="arm_hand" joint="arm_wrist" part="arm_hand" sums="654094.10298 3398.38883336 0 0 1157214.81912 125.678282274 0.867526856379 0 33.941125497 2.82842712475 0 0"/>
    <link name="arm_flange" joint="arm_twist" part="arm_flange" sums="314736.114226 819.184571668 0 0 904271.173061 167.099638512 1.30129028457 0 11.313708499 2.82842712475 0 0"/>
    <link name="arm_tool" joint="arm_tool_joint" part="arm_tool" sums="0 1.41421356237 0 0 890106.596745 0 0 0 0 0 0 0"/>
  </include>
  <include name="gripper" file="gripper.mjcf">
    <link name="palm" part="palm" sums="399840.180353 3455.42195888 0 0 0 0 0 0 0 0 0 0"/>
    <link name="left_finger" joint="grip" part="left_finger" sums="582127.990631 350.940805246 0 0 613343.347826 -120.021428025 63.9949493661 0 0 0 28284.2712475 1829.84133831"/>
    <link name="right_finger" joint="grip_follower" part="right_finger" sums="582127.990631 350.940805246 0 0 613231.510164 128.506709399 63.9949493661 1794474.47568 0 0 28284.2712475 5.65685424949"/>
  </include>
</assembly>
