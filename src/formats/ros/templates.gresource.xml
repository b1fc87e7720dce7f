<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mortise/Mortise/ros">
    <file>CMakeLists.txt.in</file>
    <file>control.launch.py.in</file>
    <file>demo.launch.py.in</file>
    <file>display.launch.py.in</file>
    <file>display.rviz.in</file>
    <file>gazebo.launch.py.in</file>
    <file>ompl_planning.yaml.in</file>
    <file>package.xml.in</file>
  </gresource>
</gresources>
