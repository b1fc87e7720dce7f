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
  <part name="ring69" at="-319.748202987 -226.999998093 -3.000000112" rank="2">
    <mesh file="parts/ring69.glb"/>
    <slot type="inner-gear" teeth="69" module="2" length="10"/>
  </part>
  <part name="ring72" at="-89.748202987 -226.999998093 -3.000000112" rank="2">
    <mesh file="parts/ring72.glb"/>
    <slot type="inner-gear" teeth="72" module="2" length="10"/>
    <slot type="hole" at="89.999981116 0.000003104 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="-0.000003104 89.999981116 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="-89.999981116 -0.000003104 0" diameter="5.00048034" length="9.999999777"/>
    <slot type="hole" at="0.000003104 -89.999981116 0" diameter="5.00048034" length="9.999999777"/>
  </part>
  <part name="ring75" at="140.251797013 -226.999998093 -3.000000112" rank="2">
    <mesh file="parts/ring75.glb"/>
    <slot type="inner-gear" teeth="75" module="2" length="10"/>
  </part>
  <part name="carrier" at="330.251797013 -226.999998093 -4.999999974" rank="3">
    <mesh file="parts/carrier.glb"/>
    <slot type="hole" at="-0.000006281 -0.000003414 0" diameter="20.199953494" length="6.000000053"/>
    <slot type="hole" at="54.00000254 0.000005507 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="-0.000005507 54.00000254 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="-54.00000254 -0.000005507 0" diameter="6.019903517" length="6.000000054"/>
    <slot type="hole" at="0.000005507 -54.00000254 0" diameter="6.019903517" length="6.000000054"/>
  </part>
  <part name="sun33" at="-179.794703923 -396.999998093 -3.000000112" rank="6">
    <mesh file="parts/sun33.glb"/>
    <slot type="gear" teeth="33" module="2" length="10"/>
  </part>
  <part name="sun36" at="-274.748202987 -396.999998093 -3.000000112" rank="6">
    <mesh file="parts/sun36.glb"/>
    <slot type="gear" teeth="36" module="2" length="10"/>
    <slot type="hole" at="0.000020819 0.000005786 0" diameter="12.20007774" length="9.999999777"/>
  </part>
  <part name="sun39" at="-379.786701999 -396.999998093 -3.000000112" rank="6">
    <mesh file="parts/sun39.glb"/>
    <slot type="gear" teeth="39" module="2" length="10"/>
  </part>
  <part name="pin-1" at="-219.748202987 -476.999998093 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-2" at="-189.748202987 -476.999998093 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-3" at="-159.748202987 -476.999998093 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="pin-4" at="-129.748202987 -476.999998093 -4.999999974" rank="4">
    <mesh file="parts/pin.glb"/>
    <slot type="shaft" at="-0.000007475 0.000000812 0" diameter="5.999784341" length="6.000000054"/>
    <slot type="shaft" at="0.00000003 0.000005137 9.999999776" diameter="8.000019077" length="9.999999777"/>
  </part>
  <part name="planet15-1" at="-409.87270312 -476.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-2" at="-359.87270312 -476.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-3" at="-309.87270312 -476.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet15-4" at="-259.87270312 -476.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet15.glb"/>
    <slot type="gear" teeth="15" module="2" length="10"/>
  </part>
  <part name="planet18-1" at="-99.748202987 -396.999998093 -3.000000112" rotate="0 0 -10" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-2" at="315.251797013 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-3" at="-29.748202987 -396.999998093 -3.000000112" rotate="0 0 10" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet18-4" at="375.251797013 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet18.glb"/>
    <slot type="gear" teeth="18" module="2" length="10"/>
    <slot type="hole" at="-0.00000644 0.000002167 0" diameter="8.199949863" length="9.999999777"/>
  </part>
  <part name="planet21-1" at="40.170797095 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-2" at="110.170797095 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-3" at="180.170797095 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <part name="planet21-4" at="250.170797095 -396.999998093 -3.000000112" rank="5">
    <mesh file="parts/planet21.glb"/>
    <slot type="gear" teeth="21" module="2" length="10"/>
  </part>
  <exercise task="Build a planetary gear train that turns. Of the 27 ways to choose a sun, four planets and a ring, only three fit the carrier.">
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
