<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1" floor="-8">
  <part name="base" role="fixed" rank="1">
    <mesh file="parts/base.glb"/>
    <slot type="hole" at="89.999981116 0.000003104 4.499999864" diameter="5.00048034" length="10.999999824"/>
    <slot type="hole" at="-0.000003104 89.999981116 4.499999864" diameter="5.00048034" length="10.999999824"/>
    <slot type="hole" at="-89.999981116 -0.000003104 4.499999864" diameter="5.00048034" length="10.999999824"/>
    <slot type="hole" at="0.000003104 -89.999981116 4.499999864" diameter="5.00048034" length="10.999999824"/>
    <slot type="shaft" at="-0.000002319 0.000007924 5.999999936" diameter="20.00039762" length="7.999999683"/>
    <slot type="shaft" at="0.000009743 -0.000004929 14.999999665" diameter="12.000090077" length="9.999999779"/>
  </part>
  <part name="ring69" at="221.739130344 -210.492751417 -3.000000112" rank="2">
    <mesh file="parts/ring69.glb"/>
    <slot type="inner-gear" teeth="69" module="2" length="10"/>
  </part>
  <part name="ring72" at="221.739130344 0 -3.000000112" rank="2">
    <mesh file="parts/ring72.glb"/>
    <slot type="inner-gear" teeth="72" module="2" length="10"/>
    <slot type="hole" at="89.999981116 0.000003104 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="-0.000003104 89.999981116 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="-89.999981116 -0.000003104 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="0.000003104 -89.999981116 0" diameter="5.00048034" length="9.999999777"/>
  </part>
  <part name="ring75" at="221.739130344 210.492751417 -3.000000112" rank="2">
    <mesh file="parts/ring75.glb"/>
    <slot type="inner-gear" teeth="75" module="2" length="10"/>
  </part>
  <part name="carrier" at="397.231885337 -256.589647343 -4.999999974" rank="3">
    <mesh file="parts/carrier.glb"/>
    <slot type="hole" at="-0.000006281 -0.000003414 0" diameter="20.199953494" length="6.000000053"/>
    <slot type="hole" at="54.00000254 0.000005507 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="-0.000005507 54.00000254 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="-54.00000254 -0.000005507 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="0.000005507 -54.00000254 0" diameter="6.019903517" length="6.000000054"/>
  </part>
  <part name="sun33" at="397.185384401 42.840626629 -3.000000112" rank="6">
    <mesh file="parts/sun33.glb"/>
    <slot type="gear" teeth="33" module="2" length="10"/>
  </part>
  <part name="sun36" at="397.231885337 -44.632131483 -3.000000112" rank="6">
    <mesh file="parts/sun36.glb"/>
    <slot type="gear" teeth="36" module="2" length="10"/>
    <slot type="hole" at="0.000020819 0.000005786 0" diameter="12.20007774" length="9.999999777"/>
  </part>
  <part name="sun39" at="397.193386324 -138.107889437 -3.000000112" rank="6">
    <mesh file="parts/sun39.glb"/>
    <slot type="gear" teeth="39" module="2" length="10"/>
  </part>
  <part name="pin-1" at="497.849126029 173.081263747 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-2" at="497.849126029 198.57402023 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-3" at="497.849126029 224.066776713 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-4" at="497.849126029 249.559533197 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="planet15-1" at="497.724625896 -9.095763363 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-2" at="497.724625896 39.312993456 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-3" at="497.724625896 87.721750276 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-4" at="497.724625896 136.130507096 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet18-1" at="497.849126029 -232.094847606 -3.000000112" rotate="0 0 -10" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-2" at="497.849126029 -174.84340519 -3.000000112" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-3" at="497.849126029 -117.591962773 -3.000000112" rotate="0 0 10" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-4" at="497.849126029 -60.340520357 -3.000000112" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet21-1" at="397.150885419 115.293383061 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-2" at="397.150885419 175.734138365 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-3" at="397.150885419 236.17489367 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-4" at="397.150885419 296.615648975 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <exercise task="Build a planetary gear train that turns. Only 3 of the 27 sets of sun, planets and ring will do.">
    <kind name="base" part="base"/>
    <kind name="ring" part="ring69"/>
    <kind name="ring" part="ring72"/>
    <kind name="ring" part="ring75"/>
    <kind name="carrier" part="carrier"/>
    <kind name="sun" part="sun33"/>
    <kind name="sun" part="sun36"/>
    <kind name="sun" part="sun39"/>
    <kind name="pin" part="pin-1"/>
    <kind name="pin" part="pin-2"/>
    <kind name="pin" part="pin-3"/>
    <kind name="pin" part="pin-4"/>
    <kind name="planet" part="planet15-1"/>
    <kind name="planet" part="planet15-2"/>
    <kind name="planet" part="planet15-3"/>
    <kind name="planet" part="planet15-4"/>
    <kind name="planet" part="planet18-1"/>
    <kind name="planet" part="planet18-2"/>
    <kind name="planet" part="planet18-3"/>
    <kind name="planet" part="planet18-4"/>
    <kind name="planet" part="planet21-1"/>
    <kind name="planet" part="planet21-2"/>
    <kind name="planet" part="planet21-3"/>
    <kind name="planet" part="planet21-4"/>
    <place kind="base"/>
    <place kind="ring"/>
    <place kind="carrier"/>
    <place kind="pin"/>
    <place kind="planet"/>
    <place kind="pin"/>
    <place kind="planet"/>
    <place kind="pin"/>
    <place kind="planet"/>
    <place kind="pin"/>
    <place kind="planet"/>
    <place kind="sun"/>
    <join places="1 2" by="fixed" measures="18.365"/>
    <join places="1 3" by="turning" measures="8.365 0 0"/>
    <join places="3 4" by="fixed" measures="54.358 38.128 23.398 2.477"/>
    <join places="4 5" by="turning" measures="3.773 0 0"/>
    <join places="3 6" by="fixed" measures="54.358 38.128 23.398 2.477"/>
    <join places="6 7" by="turning" measures="3.773 0 0"/>
    <join places="3 8" by="fixed" measures="54.358 38.128 23.398 2.477"/>
    <join places="8 9" by="turning" measures="3.773 0 0"/>
    <join places="3 10" by="fixed" measures="54.358 38.128 23.398 2.477"/>
    <join places="10 11" by="turning" measures="3.773 0 0"/>
    <join places="1 12" by="turning" measures="18.365 0 0"/>
    <join places="2 5" by="gears"/>
    <join places="2 7" by="gears"/>
    <join places="2 9" by="gears"/>
    <join places="2 11" by="gears"/>
    <join places="5 12" by="gears"/>
    <join places="7 12" by="gears"/>
    <join places="9 12" by="gears"/>
    <join places="11 12" by="gears"/>
  </exercise>
</assembly>
