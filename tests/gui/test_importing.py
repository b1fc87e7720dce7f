"""Robots and bodies from other programs' files."""

from support import meshes
from support.robots import limb, limit, link, shape, urdf


def test_a_urdf_is_driven_and_saved_under_a_new_name(start, cli, tmp_path):
    text = urdf(link("base", shape('<box size="1 1 1"/>'), shape('<mesh filename="gone.stl"/>')),
                limb("lead", "revolute", limit(-2.8973, 2.8973)),
                limb("follow", "continuous", '<mimic joint="lead" multiplier="-2"/>'))
    source = cli.write("gripper.urdf", text)
    editor = start(source)
    assert editor.sees("gone.stl").startswith("gripper.urdf:2: ")
    editor.click("More", "button")
    editor.sees(str(tmp_path / "gone.stl"))
    editor.click("Close", "button")

    editor.find("-166°", "label")
    editor.enter("Value of lead", 20)
    editor.keys("ctrl+f")
    editor.type("follow")
    editor.keys("Return", "alt+1")
    editor.sees("−2 × lead")
    editor.expect("Value of follow", -40)

    editor.keys("ctrl+s")
    editor.choose_file("Save As", tmp_path / "gripper.xml")
    editor.find("gripper.xml", "label")
    assert cli.json("pose", "gripper.xml")["joints"] == {"lead": 20}
    assert source.read_text() == text


def test_a_part_is_split(start, cli, tmp_path):
    moved = [(x + 10, y, z) for x, y, z in meshes.POINTS]
    editor = start(cli.write("pair.stl", meshes.text_stl() + meshes.text_stl(moved)))
    editor.click("Split into 2 Bodies", "button")
    editor.misses("Split into 2 Bodies", "button")

    editor.keys("ctrl+s")
    editor.choose_file("Save As", tmp_path / "pair.xml")
    editor.find("pair.xml", "label")
    assert cli.json("clearance", "pair.xml", "brick", "brick 2")["distance"] == 9
