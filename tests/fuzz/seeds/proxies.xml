<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1">
  <part name="a" planning-group="arm">
    <mesh file="faces.wrl" unit="mm" for="looks" replaced="true" decimate="0.1"/>
    <box size="1 2 3" for="mass" replaced="true"/>
    <polyhedron points="0 0 0 9 0 0 0 9 0 0 0 9" triangles="0 2 1 0 1 3 0 3 2 1 2 3" for="collision" proxy="true"/>
  </part>
</assembly>
