"""Closed loops in exports."""

from math import dist, radians

from pytest import approx

from support.exports import export, probe, shifted
from support.linkages import ROD, four_bar, piston_position, rocker_angle, slider_crank


def test_mujoco_holds_a_four_bar(cli):
    path, _ = export(four_bar(cli), "mjcf")
    state, = probe(path, "key", "saved", "aim", "crank", radians(90), "run", 2, "show")

    assert path.read_text().count("<general ") == 1
    assert not state.contacts
    assert state.joints["rocker"] == approx(radians(rocker_angle(100, 90)), abs=0.002)


def test_mujoco_holds_a_slider_crank_with_a_coupling(cli):
    robot = slider_crank(cli)
    robot.path.write_text(robot.path.read_text().replace("</assembly>", """
        <part name="cam"><box size="20 20 20"/></part>
        <joint name="cam" type="continuous" parent="ground" child="cam" at="0 300 0"/>
        <coupling joint="cam" offset="10"><leader joint="crank" ratio="0.5"/></coupling>
        </assembly>"""))
    robot("pose", "crank=40", "--save")
    path, _ = export(robot, "mjcf")
    state, = probe(path, "key", "saved", "aim", "crank", radians(120), "run", 2, "show")

    assert 1000 * state.joints["piston"] == approx(piston_position(120), abs=0.1)
    assert state.joints["cam"] == approx(radians(70), abs=0.002)
    assert dist(shifted(state.bodies["rod"].frame, (ROD, 0, 0))[:3],
                state.bodies["piston"].frame[:3]) < 0.1


def test_urdf_says_what_it_leaves_out(cli):
    _, answer = export(four_bar(cli), "urdf")

    assert [finding["kind"] for finding in answer["findings"]
            if "loop between “coupler” and “rocker”" in finding["text"]] == ["left-out"]
