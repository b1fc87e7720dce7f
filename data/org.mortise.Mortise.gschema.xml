<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <!-- The values are those of AdwColorScheme. -->
  <enum id="org.mortise.Mortise.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="org.mortise.Mortise" path="/org/mortise/Mortise/">
    <key name="style" enum="org.mortise.Mortise.Style">
      <default>'system'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="default-width" type="i">
      <default>1280</default>
      <summary>The window's width</summary>
    </key>
    <key name="default-height" type="i">
      <default>720</default>
      <summary>The window's height</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="snap" type="b">
      <default>false</default>
      <summary>Whether drags go in round steps</summary>
    </key>
    <key name="part-axes" type="b">
      <default>false</default>
      <summary>Whether the gizmos use the part's own axes rather than the world's</summary>
    </key>
    <key name="orthographic" type="b">
      <default>false</default>
      <summary>Whether the view has no perspective</summary>
    </key>
    <key name="name" type="s">
      <default>""</default>
      <summary>The user's name in a lab; if it is empty, that of the account</summary>
    </key>
  </schema>
</schemalist>
