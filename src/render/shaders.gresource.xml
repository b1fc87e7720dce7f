<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mortise/Mortise">
    <file>shaders/blur.frag</file>
    <file>shaders/blur.vert</file>
    <file>shaders/common.glsl</file>
    <file>shaders/ground.frag</file>
    <file>shaders/ground.vert</file>
    <file>shaders/line.frag</file>
    <file>shaders/line.vert</file>
    <file>shaders/mark.frag</file>
    <file>shaders/mark.vert</file>
    <file>shaders/shadow.frag</file>
    <file>shaders/shadow.vert</file>
    <file>shaders/surface.frag</file>
    <file>shaders/surface.vert</file>
  </gresource>
</gresources>
