"""The Mass page and the Export task."""

import pytest

# The base holds a litre. No body has the inertia of the arm.
ARM = """<assembly version="1">
  <part name="base" role="fixed"><box size="100 100 100"/></part>
  <part name="arm"><box size="20 20 20"/><inertia mass="1" moments="0.001 0.001 0.005"/></part>
  <joint name="turn" type="revolute" parent="base" child="arm" at="0 0 70" effort="5" speed="90"/>
</assembly>"""


def test_a_density_and_a_typed_mass(start, cli):
    editor = start(cli.write("arm.xml", ARM))
    editor.click("base", "list item")
    editor.keys("alt+3")

    editor.enter("Density", 2700)
    editor.expect("Mass", 2.7)
    editor.find("3.7", "label")

    editor.enter("Mass", "500 g")
    editor.expect("Density", 500)
    editor.save()
    assert cli.json("mass", "arm.xml", "base")["mass"] == pytest.approx(0.5)

    editor.click("Undo", "button")
    editor.expect("Mass", 2.7)


def test_an_inertia_is_repaired_and_the_robot_exported(start, cli, tmp_path):
    editor = start(cli.write("arm.xml", ARM))
    editor.keys("ctrl+e")
    editor.sees("It can be exported, but note")

    editor.tab_to("Repair", "button")
    editor.keys("space")
    editor.sees("It is ready")
    editor.keys("ctrl+z")
    editor.click("Repair", "button")
    editor.sees("It is ready")

    editor.keys("alt+e")
    editor.choose_file("Save as URDF", tmp_path / "out")
    assert "MuJoCo" in editor.sees("Exported “out.urdf”")
    assert cli.json("mass", "out.urdf")["mass"] == pytest.approx(2)
