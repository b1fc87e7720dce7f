"""A student's work: a table becomes an arm, a figure, a plan, and plots."""

import csv

from PIL import Image
from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.chains import PANDA, UR5, make_arm, spell_pose
from support.cli import Robot
from support.desktop import wait_for
from support.pictures import changed_share, exactly, find_pixels, share


def tip_of(editor):
    return [editor.value(f"Tip {what} {axis}") for what in ("position", "rotation")
            for axis in "XYZ"]


def open_reach(start, robot):
    editor = start(robot.path)
    editor.find("link1", "list item")
    editor.click("Reach", "tab")
    return editor


def test_a_typed_table_becomes_a_labelled_figure_in_six_actions(start, tmp_path):
    editor = start()
    editor.click("DH Table…", "button")
    editor.type("R 0 300 250 0\rR 0 0 150 oops")
    editor.sees("Row 2: “oops” is not an angle")
    editor.keys("Escape")
    editor.click("DH Table…", "button")
    editor.sees("Row 2: “oops” is not an angle")
    editor.keys("Right", *["BackSpace"] * 4)
    editor.type("180\rP 0 0 0 0 0 100")
    editor.click("Create", "button")
    editor.click("Show Workspace", "button")

    # A ring from 100 to 400 mm, 100 mm high.
    wait_for(lambda: editor.find("Figure…", "button").has("sensitive"), "the workspace")
    assert float(editor.sees("Volume:").split()[1]) == approx(47124, rel=0.01)
    editor.click("Figure…", "button")
    editor.click("Save…", "button")
    editor.choose_file("Save as PNG, SVG or CSV", tmp_path / "scara.png")
    editor.sees("Saved “scara.png”")

    with Image.open(tmp_path / "scara.png") as figure:
        assert figure.width > 1500
        assert 0.25 < share(figure.convert("RGB").resize((240, 215)), exactly(98, 160, 234)) < 0.6

    editor.click("Slice square to Z")
    editor.enter("Place of the slice", "23.5 cm")
    editor.expect("Place of the slice", 235)
    editor.enter("Cell size", 20)
    wait_for(lambda: editor.find("Figure…", "button").has("sensitive"), "the new cells")
    editor.click("Figure…", "button")
    editor.click("Save…", "button")
    editor.choose_file("Save as PNG, SVG or CSV", tmp_path / "scara.csv")
    editor.sees("Saved “scara.csv”")
    rows = list(csv.DictReader((tmp_path / "scara.csv").read_text().splitlines()))
    assert {row["z"] for row in rows} == {"235"}
    assert 400 * sum(float(row["share"]) for row in rows) == approx(471239, rel=0.02)


def test_the_solutions_are_stepped_through(start, cli):
    robot = make_arm(cli, UR5)
    robot("pose", *spell_pose([10, -60, 90, -100, -80, 20]), "--save")
    editor = open_reach(start, robot)
    editor.sees("Solution 1 of 8")
    editor.find("-60°", "label")
    tip, before = tip_of(editor), editor.view()

    editor.click("Next Solution", "button")
    editor.sees("Solution 2 of 8")
    assert tip_of(editor) == approx(tip, abs=0.002)
    assert changed_share(before, editor.view()) > 0.005

    editor.click("Previous Solution", "button")
    editor.find("-60°", "label")
    editor.click("Jacobian and manipulability")
    editor.sees("of the arm’s greatest")
    assert changed_share(before, editor.view()) > 0.005


def test_a_slider_swings_the_elbow(start, cli):
    robot = make_arm(cli, PANDA, "--modified")
    robot("pose", *spell_pose([10, 30, 0, -100, 0, 120, 20]), "--save")
    editor = open_reach(start, robot)
    slider = editor.place("Elbow", "slider")
    tip = tip_of(editor)

    editor.click_at(slider.x + 0.7 * slider.width, slider.y + slider.height / 2)
    editor.save()
    assert tip_of(editor) == approx(tip, abs=0.002)
    assert abs(robot("pose")["joints"]["q3"]) > 10


def test_the_tip_is_dragged_behind_a_post_and_gets_there_by_a_plan(start, cli):
    robot = assembly(
        cli, link("link1", "base", "revolute", box("300 20 20", "150 0 0"), limits="-170 170"),
        link("elbow", "link1", "revolute", box("200 20 20", "100 0 25"), at="300 0 0",
             limits="-170 170"),
        link("tip", "elbow", "fixed", at="200 0 0"), obstacle("post", "40 40 200", "440 0 0"),
        part("mat", box("1100 1100 2"), role="environment", at="0 0 -120"))
    robot("pose", "link1=-50", "elbow=20", "--save")
    editor = start(robot.path)
    editor.find("elbow", "slider")
    editor.keys("7", "alt+4")
    view = editor.place("3D view")
    dot = [edge + sum(values) / len(values) for edge, values in
           zip(view, zip(*find_pixels(editor.view(), exactly(145, 65, 172))))]
    middle = view.y + view.height / 2

    editor.drag(dot, (dot[0], 2 * middle - dot[1]))
    editor.click("Plan", "button")
    editor.sees("The smallest gap is")
    wait_for(lambda: len(set(editor.sees("Pose ").split()[1::2])) == 1, "the motion to end")
    editor.save()
    assert robot("timeline", "--check")["poses"] > 50
    assert robot.frames()["tip"][1] > 200

    editor.click("What Is Plotted", "button")
    editor.keys("Down", "Down", "Return")
    editor.find("Torque (N·m)", "label")
    editor.click("post", "list item")
    editor.sees("● post")
    editor.click("Figure…", "button")
    editor.click("Save…", "button")
    editor.choose_file("Save as PNG, SVG or CSV", cli.folder / "plots.csv")
    editor.sees("Saved “plots.csv”")
    rows = list(csv.DictReader((cli.folder / "plots.csv").read_text().splitlines()))
    assert float(rows[0]["link1 (deg)"]) == -50
    assert 0.5 <= min(float(row["post gap (mm)"]) for row in rows) < 20

    editor.click("Animation…", "button")
    editor.choose_file("Save an Animation", cli.folder / "motion")
    editor.sees("Saved “motion.gif”")
    with Image.open(cli.folder / "motion.gif") as animation:
        assert animation.n_frames > 20


def test_torques_follow_the_payload_and_the_worst_pose_is_found(start, cli):
    robot = assembly(cli, link("link1", "base", "continuous", box("100 100 100", "500 0 0"),
                               axis="0 -1 0", effort=10),
                     link("tip", "link1", "fixed", at="500 0 0"))
    robot("pose", "link1=60", "--save")
    editor = open_reach(start, robot)
    editor.click("Torques and balance")
    editor.sees("2.453 N·m")
    editor.enter("Payload", "3000 g")
    editor.sees("9.81 N·m")
    editor.click("Worst Pose", "button")
    editor.sees("hardest on “link1”")
    editor.sees("196%")


def test_a_part_is_planned_out_of_its_box(start, cli):
    walls = [box("100 60 10", "0 0 15"), box("100 60 10", "0 0 -15"), box("10 60 20", "-45 0 0"),
             box("10 60 20", "45 0 0"), box("100 10 20", "0 25 0"), box("50 10 20", "-25 -25 0")]
    robot = Robot(cli,
                  cli.write("kit.xml", '<assembly version="1">' + part("case", *walls, role="fixed")
                            + part("block", box("15 15 15"), at="-25 0 0") + "</assembly>"))
    editor = start(robot.path)
    editor.click("block", "list item")
    editor.keys("alt+5")
    editor.click("Assembly", "tab")
    editor.sees("No straight way in is free")
    editor.click("Plan", "button")
    editor.find("Forget Its Path", "button")
    editor.save()
    step, = robot("path", "block")["steps"]
    assert step["recorded"] and step["free"]
