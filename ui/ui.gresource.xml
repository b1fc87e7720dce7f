<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mortise/Mortise">
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file preprocess="xml-stripblanks">activity.ui</file>
    <file preprocess="xml-stripblanks">adapter-panel.ui</file>
    <file preprocess="xml-stripblanks">arm-panel.ui</file>
    <file preprocess="xml-stripblanks">attach-panel.ui</file>
    <file preprocess="xml-stripblanks">centre-panel.ui</file>
    <file preprocess="xml-stripblanks">collisions-panel.ui</file>
    <file preprocess="xml-stripblanks">command-panel.ui</file>
    <file preprocess="xml-stripblanks">couple-panel.ui</file>
    <file preprocess="xml-stripblanks">dh-window.ui</file>
    <file preprocess="xml-stripblanks">dimensions-panel.ui</file>
    <file preprocess="xml-stripblanks">exercise-panel.ui</file>
    <file preprocess="xml-stripblanks">lab-panel.ui</file>
    <file preprocess="xml-stripblanks">share-window.ui</file>
    <file preprocess="xml-stripblanks">export-panel.ui</file>
    <file preprocess="xml-stripblanks">feature-card.ui</file>
    <file preprocess="xml-stripblanks">features-panel.ui</file>
    <file preprocess="xml-stripblanks">figure-window.ui</file>
    <file preprocess="xml-stripblanks">fold.ui</file>
    <file preprocess="xml-stripblanks">force-panel.ui</file>
    <file preprocess="xml-stripblanks">groups-panel.ui</file>
    <file preprocess="xml-stripblanks">inertia-panel.ui</file>
    <file preprocess="xml-stripblanks">joint-slider.ui</file>
    <file preprocess="xml-stripblanks">joints-panel.ui</file>
    <file preprocess="xml-stripblanks">mass-panel.ui</file>
    <file preprocess="xml-stripblanks">matrix-panel.ui</file>
    <file preprocess="xml-stripblanks">part-chooser.ui</file>
    <file preprocess="xml-stripblanks">part-menu.ui</file>
    <file preprocess="xml-stripblanks">part-panel.ui</file>
    <file preprocess="xml-stripblanks">physics-panel.ui</file>
    <file preprocess="xml-stripblanks">pieces-panel.ui</file>
    <file preprocess="xml-stripblanks">plan-panel.ui</file>
    <file preprocess="xml-stripblanks">player.ui</file>
    <file preprocess="xml-stripblanks">poses-panel.ui</file>
    <file preprocess="xml-stripblanks">reach-panel.ui</file>
    <file preprocess="xml-stripblanks">record-panel.ui</file>
    <file preprocess="xml-stripblanks">review-panel.ui</file>
    <file preprocess="xml-stripblanks">review-row.ui</file>
    <file preprocess="xml-stripblanks">sensors-panel.ui</file>
    <file preprocess="xml-stripblanks">sequence-panel.ui</file>
    <file preprocess="xml-stripblanks">shape-panel.ui</file>
    <file preprocess="xml-stripblanks">simplify-panel.ui</file>
    <file preprocess="xml-stripblanks">slots-panel.ui</file>
    <file preprocess="xml-stripblanks">solutions-panel.ui</file>
    <file preprocess="xml-stripblanks">status-bar.ui</file>
    <file preprocess="xml-stripblanks">swept-panel.ui</file>
    <file preprocess="xml-stripblanks">timeline-panel.ui</file>
    <file preprocess="xml-stripblanks">tip-panel.ui</file>
    <file preprocess="xml-stripblanks">torque-panel.ui</file>
    <file preprocess="xml-stripblanks">tree-panel.ui</file>
    <file preprocess="xml-stripblanks">tree-row.ui</file>
    <file preprocess="xml-stripblanks">vector-field.ui</file>
    <file preprocess="xml-stripblanks">view-panel.ui</file>
    <file preprocess="xml-stripblanks">viewport.ui</file>
    <file preprocess="xml-stripblanks">welcome-page.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file preprocess="xml-stripblanks">workspace-panel.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/mortise/Mortise/icons/scalable/actions">
    <file alias="mortise-axes-symbolic.svg">icons/mortise-axes-symbolic.svg</file>
    <file alias="mortise-continuous-symbolic.svg">icons/mortise-continuous-symbolic.svg</file>
    <file alias="mortise-fixed-symbolic.svg">icons/mortise-fixed-symbolic.svg</file>
    <file alias="mortise-group-symbolic.svg">icons/mortise-group-symbolic.svg</file>
    <file alias="mortise-part-symbolic.svg">icons/mortise-part-symbolic.svg</file>
    <file alias="mortise-prismatic-symbolic.svg">icons/mortise-prismatic-symbolic.svg</file>
    <file alias="mortise-revolute-symbolic.svg">icons/mortise-revolute-symbolic.svg</file>
    <file alias="mortise-snap-symbolic.svg">icons/mortise-snap-symbolic.svg</file>
    <file alias="mortise-solid-symbolic.svg">icons/mortise-solid-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/mortise/Mortise/icons/scalable/apps">
    <file>org.mortise.Mortise.svg</file>
  </gresource>
</gresources>
