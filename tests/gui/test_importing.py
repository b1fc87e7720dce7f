"""Robots and bodies from other programs' files."""

import subprocess
import sys

from pytest import approx

from support import meshes
from support.paths import TOP
from support.robots import limb, limit, link, shape, urdf


def test_a_urdf_is_driven_and_saved_under_a_new_name(start, cli, tmp_path):
    text = urdf(link("base", shape('<box size="1 1 1"/>'), shape('<mesh filename="gone.stl"/>')),
                limb("lead", "revolute", limit(-2.8973, 2.8973)),
                limb("follow", "continuous", '<mimic joint="lead" multiplier="-2"/>'),
                "<!-- ---- ROS reads this -- though XML forbids it --->")
    source = cli.write("gripper.urdf", text)
    editor = start(source)
    assert editor.sees("gone.stl").startswith("gripper.urdf:2: ")
    editor.click("More", "button")
    editor.sees(str(tmp_path / "gone.stl"))
    editor.click("Close", "button")

    editor.sees("Missing meshes are not tested")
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


def test_saving_with_parts_takes_the_components_of_a_step_assembly(start, cli, tmp_path):
    """The assembly names an assembly, which names a brick. Each has a brick of its own."""
    subprocess.run([sys.executable, "-B", TOP / "tests" / "cad" / "samples.py", tmp_path / "cad"],
                   check=True)
    assembly = (tmp_path / "cad" / "external.step").read_text()
    cli.write("top.step", assembly.replace("other.step", "cad/Br\\X2\\00FC\\X0\\cke''s.step"))
    cli.write("cad/Brücke's.step", assembly.replace("other.step", "brick.step"))

    editor = start(tmp_path / "top.step")
    editor.sees("3 parts")
    editor.choose_from_main_menu("Save with Parts…")
    editor.choose_file("Save with Parts in a New Folder", tmp_path / "kit")
    editor.sees("in the folder “kit”")

    copies = {path.name: path for path in (tmp_path / "kit").rglob("*.step")}
    assert set(copies) == {"top.step", "Brücke's.step", "brick.step"}
    assert cli.json("info", copies["top.step"])["volume"] == approx(3 * 6000)
