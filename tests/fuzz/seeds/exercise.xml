<assembly version="1">
  <part name="a"><box size="9 9 9"/></part>
  <part name="b" at="20 0 0"><sphere radius="3"/></part>
  <exercise task="Join them." tolerance="2">
    <kind name="a" part="a"/>
    <kind name="b" part="b"/>
    <place kind="a"/>
    <place kind="b"/>
    <join places="1 2" by="turning" measures="7.5 0 0"/>
    <attempt when="2027-01-02T10:00:00Z" who="Student" command="submit" reason="Not yet."/>
  </exercise>
</assembly>
