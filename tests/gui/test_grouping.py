"""Imported CAD: its product tree, selections of many bodies, and contacts that are by design."""

import pytest
from pytest import approx

from support.desktop import wait_for


def node(name, *children, at=(0, 0, 0)):
    return {"name": name, "children": children, "at": at}


def body(name, at, size=(10, 10, 10)):
    return {"name": name, "size": size, "at": at}


def collada(*nodes):
    """Boxes in a product tree, in millimetres."""
    geometries = []

    def write(item):
        inner = "".join(map(write, item.get("children", ())))
        if "size" in item:
            number = len(geometries)
            points = " ".join(str(size * ((corner >> axis & 1) - 0.5))
                              for corner in range(8) for axis, size in enumerate(item["size"]))
            geometries.append(
                f'<geometry id="g{number}"><mesh><source id="p{number}">'
                f'<float_array id="a{number}" count="24">{points}</float_array><technique_common>'
                f'<accessor source="#a{number}" count="8" stride="3">'
                + "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ") +
                f'</accessor></technique_common></source><vertices id="v{number}">'
                f'<input semantic="POSITION" source="#p{number}"/></vertices><triangles count="12">'
                f'<input semantic="VERTEX" source="#v{number}" offset="0"/><p>0 2 1 1 2 3 4 5 6 '
                "5 7 6 0 1 4 1 5 4 2 6 3 3 6 7 0 4 2 2 4 6 1 3 5 3 7 5</p></triangles></mesh>"
                "</geometry>")
            inner = f'<instance_geometry url="#g{number}"/>'
        at = " ".join(map(str, item["at"]))
        return (f'<node id="{item["name"]}" name="{item["name"]}"><translate>{at}</translate>'
                f"{inner}</node>")

    scene = "".join(map(write, nodes))
    return ('<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>'
            '<unit meter="0.001"/><up_axis>Z_UP</up_axis></asset><library_geometries>'
            f'{"".join(geometries)}</library_geometries><library_visual_scenes>'
            f'<visual_scene id="all">{scene}</visual_scene></library_visual_scenes>'
            '<scene><instance_visual_scene url="#all"/></scene></COLLADA>')


# Each pin is 1 mm deep in the plate. The tower stands on it, and the cap on the tower.
PLATE = body("plate", (0, 0, 5), (40, 200, 10))
PINS = node("Pins", *(body(f"pin{i}", (0, 15 * i - 90, 19), (6, 6, 20)) for i in range(5)))
TOP = node("Top", body("tower", (0, 60, 40), (20, 20, 60)), body("cap", (0, 60, 75), (30, 30, 10)))


@pytest.fixture
def editor(start, cli):
    started = start(cli.write("stand.dae", collada(PLATE, PINS, TOP)))
    started.sees("8 parts")
    return started


def count_alarming(picture):
    """The pixels that are painted red or amber, in the middle of the view."""
    width, height = picture.size
    middle = picture.crop((width // 5, height // 5, width * 4 // 5, height * 4 // 5))
    return sum(red > blue + 70 for red, _, blue in middle.getdata())


def test_a_group_is_opened_selected_and_hidden(editor):
    assert not editor.look_for("pin2", "list item")
    editor.click("Pins", "list item")
    editor.sees("and 4 more selected parts")
    editor.keys("Right")
    editor.click("pin2", "list item", holding="ctrl")
    editor.sees("and 3 more selected parts")
    editor.click("Top", "list item", holding="ctrl")
    editor.sees("and 5 more selected parts")
    editor.click("Top", "list item", holding="ctrl")
    editor.sees("and 3 more selected parts")

    editor.keys("Escape")
    whole = editor.view()
    editor.click("Top", "list item")
    editor.keys("h")
    assert editor.view() != whole
    editor.click("Show This Part", "button")
    editor.keys("Escape")
    wait_for(lambda: editor.view() == whole, "the group to be back")


def test_like_bodies_share_a_typed_mass_and_make_one_link(editor, cli, tmp_path):
    editor.keys("ctrl+f")
    editor.type("pin3")
    editor.keys("Return", "shift+l", "alt+3")
    editor.sees("and 4 more")
    editor.enter("Mass", "50 g")
    editor.expect("Mass", 0.05, 1e-9)

    editor.click("Part", "tab")
    editor.click("Make One Link", "button")
    editor.sees("“Pins” is one link")
    editor.save_as(tmp_path / "stand.xml")
    assert cli.json("mass", "stand.xml", "Pins")["mass"] == approx(0.05)

    editor.click("Split into 5 Bodies", "button")
    editor.misses("Split into 5 Bodies", "button")
    editor.save()
    assert cli.json("mass", "stand.xml", "pin0")["mass"] == approx(0.01)


def test_a_box_selects_and_all_of_it_moves(editor, cli, tmp_path):
    """Seen along x, the pins are in the left half of the view."""
    editor.keys("1")
    view = editor.place("3D view")
    editor.desktop.xdotool("keydown", "ctrl")
    editor.drag((view.x + 16, view.y + view.height - 16), (view.x + view.width / 2, view.y + 150))
    editor.desktop.xdotool("keyup", "ctrl")
    editor.sees("and 4 more selected parts")

    editor.enter("Position Z", 30)
    editor.save_as(tmp_path / "stand.xml")
    heights = {name: frame[2] for name, frame in cli.json("pose", "stand.xml")["frames"].items()}
    assert heights == approx({name: 30 * name.startswith("pin") for name in heights})


def test_attach_takes_the_whole_selection(editor, cli, tmp_path):
    editor.click("Pins", "list item")
    editor.keys("j")
    editor.sees("Attach 5 Parts")
    editor.click("plate", "list item")
    editor.keys("alt+a")
    editor.sees("Revolute, on plate")
    editor.save_as(tmp_path / "stand.xml")
    assert set(cli.json("pose", "stand.xml")["frames"]) == {"plate", "Pins", "tower", "cap"}


def test_only_a_clash_that_the_user_causes_is_painted(editor):
    calm = count_alarming(editor.view())
    editor.click("Pins", "list item")
    editor.sees("to plate: colliding, 1 mm deep, as designed")
    assert count_alarming(editor.view()) < calm + 300

    editor.enter("Position Z", -2)
    assert editor.sees("to plate: colliding, 3 mm deep").endswith("deep")
    assert count_alarming(editor.view()) > calm + 3000


def test_findings_of_one_kind_are_one_line(editor):
    editor.click("Export", "button")
    finding = "“pin4” is loose: no joint holds it, so it will fall."
    editor.click("Loose parts (7)")
    editor.find(finding)
    editor.click("Loose parts (7)")
    editor.misses(finding)

    editor.find("Overlaps at rest (5)")
    editor.click("Allow All", "button")
    editor.misses("Overlaps at rest (5)")
