"""The elements that are kept from a URDF follow the edits of what they are about."""

from math import degrees, radians
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.exports import findings, urdfdom
from support.robots import convert, numbers

MORE = """<transmission name="t"><joint name="j"/></transmission>
<gazebo><plugin><left_joint>j</left_joint><body_name>b</body_name><topic>j</topic></plugin></gazebo>
<gazebo reference="j"><springReference>0.5</springReference></gazebo></robot>"""

INTERFACES = """<state_interface name="position"><param name="initial_value">0.25</param>
</state_interface><command_interface name="velocity"><param name="max">2</param>
</command_interface></joint></ros2_control>"""


def exported(robot):
    answer = robot("convert", "out.urdf")

    assert findings(answer, "stale") == []
    return robot.cli.folder / "out.urdf"


def params(robot, interface):
    root = ElementTree.parse(exported(robot))
    return {param.get("name"): float(param.text)
            for param in root.findall(f"ros2_control/joint/*[@name='{interface}']/param")}


@pytest.fixture
def soft(faults):
    return convert(faults, "round-trip.urdf")


@pytest.fixture
def controlled(faults):
    text = (faults.folder / "kept.urdf").read_text()
    return convert(faults, faults.write("kept.urdf", text.replace("</robot>", MORE).replace(
        "</joint></ros2_control>", INTERFACES)))


def test_flip_and_zero_move_soft_limits_and_calibration(soft):
    soft("pose", "j=30", "--save")
    soft("joint", "j", "--flip")
    soft("joint", "j", "--zero-here")
    facts, shift = urdfdom(exported(soft)), radians(30)

    assert facts["joint/j/limit"] == approx([shift - 1, shift + 1, 0, 0])
    assert facts["joint/j/safety"] == approx([shift - 0.9, shift + 0.2, 10, 1])
    assert facts["joint/j/falling"] == approx([shift - 0.3]) and "joint/j/rising" not in facts


@pytest.mark.parametrize("limits, wanted", [
    ((-2, 2), (-0.2, 1.9)), ((-0.1, 0.5), (-0.1, 0.47)), ((-1, 1), (-0.2, 0.9)),
    ((-0.9, -0.5), (-0.9, -0.5))])
def test_soft_limits_follow_new_ones(soft, limits, wanted):
    """The upper one was close to its limit, and keeps its margin in proportion."""
    soft("pose", f"j={degrees(sum(limits) / 2)}", "--save")
    soft("joint", "j", "--limits", "{},{}".format(*map(degrees, limits)))

    assert urdfdom(exported(soft))["joint/j/safety"][:2] == approx(wanted)


def test_an_endless_joint_has_no_range(soft):
    soft("joint", "j", "--joint", "continuous")
    joint = ElementTree.parse(exported(soft)).find("joint")

    assert joint.find("limit").attrib.keys() == {"effort", "velocity"}
    assert joint.find("safety_controller").attrib.keys() == {"k_position", "k_velocity"}


def test_ros2_control_follows_a_flip(controlled):
    controlled("joint", "j", "--flip")

    assert params(controlled, "position") == {"min": -2, "max": 1, "initial_value": -0.25}
    assert params(controlled, "velocity") == {"min": -2}
    assert ElementTree.parse(exported(controlled)).findtext(".//springReference") == "-0.5"


def test_ros2_control_follows_new_limits(controlled):
    controlled("joint", "j", "--limits", f"{degrees(-3)},{degrees(0.5)}", "--speed", degrees(5))

    assert params(controlled, "position") == approx({"min": -3, "max": 0.5, "initial_value": 0.25})
    assert params(controlled, "velocity") == approx({"max": 5})


@pytest.mark.parametrize("typed, written", [("lift", "lift"), ("a", "a_joint")])
def test_names_follow_a_rename(controlled, typed, written):
    controlled("rename", "b", "R&D")
    controlled("joint", "j", "--name", typed)
    root = ElementTree.parse(exported(controlled))

    assert [joint.get("name") for joint in root.iter("joint")] == [written] * 3
    assert root.find("gazebo").get("reference") == "R&D"
    assert [element.text for element in root.find(".//plugin")] == [written, "R&D", "j"]


def test_a_sensor_stays_where_it_is_when_its_link_gets_a_pivot(controlled):
    controlled("joint", "j", "--pivot", "0,20,0")
    root = ElementTree.parse(exported(controlled))

    assert numbers(root.find("joint/origin"), "xyz") == [0, 0.02, 0]
    assert root.findtext(".//sensor/pose") == "0.1 -0.02 0 0 0 0"


def test_a_joint_that_gains_a_range_gets_soft_limits(soft):
    soft("joint", "j", "--joint", "continuous")
    soft("joint", "j", "--joint", "revolute", "--limits", "-90,45")

    assert urdfdom(exported(soft))["joint/j/safety"][:2] == approx([radians(-90), radians(45)])


def test_a_limit_that_is_left_out_is_no_edit(faults):
    text = (faults.folder / "round-trip.urdf").read_text()
    robot = convert(faults, faults.write("upper.urdf", text.replace(' lower="-1"', "")))

    assert urdfdom(exported(robot))["joint/j/safety"][:2] == [-0.2, 0.9]


def test_the_start_stays_within_new_limits(controlled):
    controlled("joint", "j", "--limits", f"-10,{degrees(0.1)}")

    assert params(controlled, "position")["initial_value"] == approx(0.1)


def test_another_joint_of_that_name_takes_no_numbers_over(controlled):
    controlled("detach", "b")
    controlled("attach", "b", "--to", "a", "--joint", "prismatic", "--name", "j")

    assert params(controlled, "position") == {}


def test_a_controller_of_a_fixed_joint_is_stale(controlled):
    controlled("joint", "j", "--joint", "fixed")

    assert len(findings(controlled("convert", "out.urdf"), "stale")) == 1


def test_lists_contact_sensors_and_attributes_follow(faults):
    more = """<gazebo><plugin><jointName>j, jj,j</jointName></plugin></gazebo>
    <gazebo reference="b"><sensor><contact><collision>b_collision</collision></contact></sensor>
    </gazebo><ros2_control><joint name="j"><state_interface name="position" min="0" max="1"/>
    </joint></ros2_control></robot>"""
    text = (faults.folder / "kept.urdf").read_text().replace("</robot>", more)
    robot = convert(faults, faults.write("more.urdf", text))
    robot("joint", "j", "--flip", "--name", "k")
    robot("rename", "b", "c")
    root = ElementTree.parse(exported(robot))

    assert root.findtext(".//jointName") == "k, jj,k"
    assert root.findtext(".//contact/collision") == "c_collision"
    assert root.find(".//state_interface").attrib == {"name": "position", "min": "-1", "max": "0"}


def test_a_new_inertia_is_not_turned_by_the_old_origin(faults):
    text = (faults.folder / "kept.urdf").read_text()
    robot = convert(faults, faults.write("turned.urdf", text.replace(
        '<origin xyz="0.1 0 0"/>', '<origin quat_xyzw="0 0 0.6 0.8"/>')))
    robot("set", "b", "--density", 500)

    assert "quat_xyzw" not in exported(robot).read_text()
