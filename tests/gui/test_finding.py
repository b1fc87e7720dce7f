"""From a CAD assembly to a moving robot: Find Joints, its review, and a revision of the file."""

import shutil
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.assemblies import body, brick, gltf, joined, tube, turned
from support.desktop import wait_for
from support.paths import TOP

SAMPLE = TOP / "models" / "cad-arm" / "cad-arm.glb"
PIN = turned((0, 0), (12, 0), (12, 16), (0, 16))


def stand(length=60, lever=True):
    """A lever about z, on a pin at that length along x."""
    base = joined((brick(length + 60, 100, 6), (-30, -50, -6)), (PIN, (length, 0, -2)))
    arm = joined((tube(12.1, 40, 8), (0, 0, 0)), (brick(50, 12, 8), (-66, -6, 0)))
    return gltf(body("base", base), *[body("lever", arm, (length, 0, 0.2))] * lever,
                body("cube", brick(14, 14, 14), (-25, 30, 0)))


def joints_in(path):
    return [(joint.get("type"), joint.get("parent"), joint.get("child"))
            for joint in ElementTree.parse(path).iter("joint")]


@pytest.fixture
def review(start, tmp_path):
    editor = start(shutil.copy(SAMPLE, tmp_path))
    editor.sees("79 parts")
    editor.click("Find Joints", "button")
    editor.sees("7 links · 6 joints")
    return editor


def test_from_open_to_a_ros_package(review, cli, tmp_path):
    review.click("Accept All", "button")
    review.find("joint6", "slider")
    review.click("Export", "button")
    review.click("Format")
    review.keys("Down", "Return")
    review.click("Export…", "button")
    review.choose_file("Save as a ROS 2 Package", tmp_path / "arm_description")
    review.sees("MuJoCo")

    urdf, = (tmp_path / "arm_description").rglob("*.urdf")
    links = [link.get("name") for link in ElementTree.parse(urdf).iter("link")]
    assert [name for name in links if name != "world"] == [
        "base_link", *(f"link{i}" for i in range(1, 7))]
    assert [kind for kind, *_ in joints_in(urdf) if kind not in ("fixed", None)] == (
        ["revolute"] * 4 + ["prismatic"] * 2)


def test_accepting_is_one_step_of_undo(review):
    review.click("Accept All", "button")
    review.sees("7 parts")
    review.keys("ctrl+z")
    review.sees("79 parts")


def test_a_joint_rocks_while_it_is_pointed_at(review):
    view = review.place("3D view")
    still = review.view()
    review.desktop.xdotool("mousemove", *review.middle("link2", "list item"))
    first = wait_for(lambda: (picture := review.screen(view)) != still and picture, "a rock")
    wait_for(lambda: review.screen(view) not in (still, first), "more of it")

    review.desktop.xdotool("mousemove", *review.middle("Discard", "button"))
    wait_for(lambda: review.screen(view) == still, "rest")


def test_corrections_are_undone_and_accepted(review, tmp_path):
    review.click("Reject joint6", "button")
    review.sees("6 links · 5 joints")
    review.click("Reject joint1", "button")
    review.sees("5 links · 4 joints")
    review.keys("ctrl+z")
    review.sees("6 links · 5 joints")

    review.click("link5", "list item")
    review.click("Move the Selection to link4", "button")
    review.sees("5 links · 4 joints")
    review.click("Accept All", "button")
    review.sees("5 parts")
    review.save_as(tmp_path / "arm.xml")

    assert joints_in(tmp_path / "arm.xml") == [
        ("revolute", f"link{i}" if i else "base_link", f"link{i + 1}") for i in range(4)]


def test_a_heap_gets_an_answer(start, cli):
    editor = start(cli.write("heap.gltf", gltf(body("a", PIN), body("b", PIN, (50, 0, 0)))))
    editor.sees("2 parts")
    editor.keys("shift+j")
    editor.sees("do not touch")


def test_two_parts_and_a_round_edge_make_a_hinge(start, cli, tmp_path):
    """From above, the pin is in the middle of the view."""
    editor = start(cli.write("pair.gltf", gltf(body("pin", PIN), body("ring", tube(12.1, 40, 8)))))
    editor.sees("2 parts")
    editor.keys("7", "n")
    x, y = editor.middle("3D view")
    editor.click("pin", "list item")
    editor.click("ring", "list item", holding="ctrl")
    editor.sees("Click a round edge")

    def lights_up(offset):
        editor.desktop.xdotool("mousemove", x + offset, y)
        editor.settle()
        return editor.look_for("Click to turn about this circle, 12 mm across") or (
            editor.look_for("Click to turn about this circle, 12.1 mm across"))

    editor.click_at(x + next(filter(lights_up, range(0, 200, 6))), y)
    editor.sees("1 moving joint")
    editor.save_as(tmp_path / "pair.xml")
    assert cli.json("pose", "pair.xml", "ring_joint=90")["frames"]["ring"][:2] == approx(
        [0, 0], abs=1e-3)


def test_a_revised_file_is_followed_and_reported(start, cli, tmp_path):
    editor = start(cli.write("stand.gltf", stand()))
    editor.sees("3 parts")
    editor.keys("shift+j")
    editor.click("Accept All", "button")
    editor.find("joint1", "slider")

    cli.write("stand.gltf", stand(70))
    editor.click("Reload", "button")
    editor.sees("joints moved: 1")
    editor.save_as(tmp_path / "stand.xml")
    assert cli.json("pose", "stand.xml")["frames"]["link1"][:2] == approx([70, 0], abs=1e-3)

    cli.write("stand.gltf", stand(70, lever=False))
    editor.click("Reload", "button")
    editor.sees("Not matched, and to be checked (1): link1")
