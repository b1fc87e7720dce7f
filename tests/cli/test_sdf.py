"""SDF models, against frames that are worked out by hand."""

from math import pi, sqrt

import pytest
from pytest import approx

from support.robots import check_frames, convert, joints

HALF = sqrt(0.5)


def model(*elements, name="m"):
    return "\n".join([f'<sdf version="1.9"><model name="{name}">', *elements, "</model></sdf>"])


def joint(name, kind, parent, child, more=""):
    return (f'<joint name="{name}" type="{kind}"><parent>{parent}</parent><child>{child}</child>'
            f"{more}</joint>")


def test_a_joint_stands_in_its_childs_frame(cli):
    robot = convert(cli, cli.write("a.sdf", model(
        '<link name="a"/>', f'<link name="b"><pose>1 0 0 0 0 {pi / 2}</pose></link>',
        joint("j", "revolute", "a", "b", "<pose>0 0.5 0 0 0 0</pose><axis><xyz>0 0 1</xyz>"
              f"<limit><lower>0</lower><upper>{pi}</upper></limit></axis>"))))

    assert joints(robot)["j"]["limits"] == approx([0, 180])
    check_frames(robot.frames(), {"b": [1000, 0, 0, 0, 0, HALF, HALF]})
    check_frames(robot.frames("j=90"), {"b": [500, 500, 0, 0, 0, 1, 0]})


def test_poses_are_relative_to_frames_and_axes_expressed_in_them(cli):
    robot = convert(cli, cli.write("a.sdf", model(
        '<link name="a"/>', '<frame name="f"><pose degrees="true">0 0 1 0 0 90</pose></frame>',
        '<link name="b"><pose relative_to="f">2 0 0 0 0 0</pose></link>',
        joint("j", "prismatic", "a", "b", '<axis><xyz expressed_in="__model__">1 0 0</xyz>'
              "<limit><lower>0</lower><upper>1</upper></limit></axis>"))))

    check_frames(robot.frames("j=300"), {"b": [300, 2000, 1000, 0, 0, HALF, HALF]})


def test_a_model_includes_another(cli):
    cli.write("hand/model.sdf", model(
        '<link name="palm"><inertial><mass>3</mass></inertial></link>', name="hand"))
    robot = convert(cli, cli.write("arm/model.sdf", model(
        '<link name="a"><inertial><mass>2</mass></inertial></link>',
        "<include><uri>model://hand</uri><name>left</name><pose>0 1 0 0 0 0</pose></include>",
        joint("j", "ball", "a", "left::palm"))))

    assert robot("mass")["mass"] == approx(5)
    check_frames(robot.frames("j=90,0,0"), {"left::palm": [0, 1000, 0, 0, 0, HALF, HALF]})


@pytest.mark.parametrize("elements, cause", [
    ('<link name="a"><pose relative_to="a"/></link>', "depends on itself"),
    ('<link name="a"><pose>1 2 3</pose></link>', "6 finite numbers"),
    ('<link name="a"/>' + joint("j", "fixed", "a", "b"), "no link or frame “b”"),
    ("<include><uri>https://example.invalid/m</uri></include>", "fetches none"),
], ids=["cycle", "short", "unknown", "url"])
def test_a_bad_model_is_refused_with_its_line(cli, elements, cause):
    message = cli.refusal("tree", cli.write("a.sdf", model(elements)))

    assert "a.sdf:2: " in message and cause in message
