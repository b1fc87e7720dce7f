"""Inverse kinematics, and the numbers of a pose."""

from math import acos, asin, atan2, cos, degrees, dist, radians, sin

from pytest import approx

from support.arms import assembly, box, gantry, link, obstacle, two_links
from support.cli import Robot
from support.paths import TOP
from support.robots import check_frames


def settings(joints):
    return [f"{name}={value}" for name, value in joints.items()]


def test_two_links_follow_the_law_of_cosines(cli):
    robot = assembly(cli, two_links())
    found = robot("reach", "tip", "--at", "0,400,0", "--save")

    assert abs(found["joints"]["elbow"]) == approx(degrees(acos(0.25)), abs=1e-4)
    assert found["position_error"] < 1e-4 and not found["singular"]
    assert robot.frames()["tip"][:3] == approx([0, 400, 0], abs=1e-4)


def test_out_of_reach_gives_the_nearest_pose(cli):
    robot = assembly(cli, two_links())
    found = robot("reach", "tip", "--at", "0,800,0", code=1)

    assert found["position_error"] == approx(300, abs=0.01) and found["singular"]
    assert robot.frames(*settings(found["joints"]))["tip"][:3] == approx([0, 500, 0], abs=0.5)


def test_limits_and_obstacles_hold(cli):
    robot = assembly(cli, gantry((300, 200, 100), box("20 20 20")),
                     obstacle("wall", "40 900 900", "150 0 0"))

    assert robot("reach", "z", "--at", "250,50,50")["joints"] == approx(dict(x=250, y=50, z=50))
    assert robot("reach", "z", "--at", "50,50,130", code=1)["position_error"] == approx(30, 1e-4)
    assert robot("reach", "z", "--at", "140,50,50", code=1)["position_error"] == approx(20, 0.01)


def test_the_elbow_that_is_free_is_chosen(cli):
    arm = two_links().replace('<part name="elbow">', '<part name="elbow">' + box("20 20 20"))

    for side in (1, -1):
        robot = assembly(cli, arm, obstacle("post", "90 90 90", f"262 {side * 145} 0"))
        assert side * robot("reach", "tip", "--at", "400,0,0")["joints"]["shoulder"] < 0


def test_an_orientation_is_reached_or_its_miss_is_told(cli):
    robot = assembly(cli, gantry((300, 200, 100)), link("spin", "z", "revolute", limits="-90 90"))

    assert robot("reach", "spin", "--at", "1,2,3", "--rotate", "0,0,-70")["joints"] == approx(
        dict(x=1, y=2, z=3, spin=-70), abs=1e-4)
    assert robot("reach", "spin", "--at", "1,2,3", "--rotate", "0,0,100",
                 code=1)["angle_error"] == approx(10, abs=0.01)


def test_the_jacobian_and_table_of_two_links(cli):
    found = assembly(cli, two_links())("kinematics", "tip", "shoulder=30", "elbow=60")
    x, y = 300 * cos(radians(30)), 300 * sin(radians(30)) + 200

    assert found["jacobian"] == {"shoulder": approx([-y, x, 0, 0, 0, 1], abs=1e-9),
                                 "elbow": approx([-200, 0, 0, 0, 0, 1], abs=1e-9)}
    assert found["manipulability"] == approx(300 * 200 * sin(radians(60)))
    assert found["dh"]["rows"] == {"shoulder": approx([0, 0, 300, 0], abs=1e-9),
                                   "elbow": approx([0, 0, 200, 0], abs=1e-9)}


def placed(frame):
    """The attributes of a joint that stands at this frame."""
    x, y, z, w = frame[3:]
    angles = (atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)), asin(2 * (w * y - z * x)),
              atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)))

    return dict(at=" ".join(map(str, frame[:3])), rotate=" ".join(str(degrees(a)) for a in angles))


def test_a_robot_built_from_its_table_moves_alike(cli):
    kinds = dict(a="revolute", b="prismatic", c="revolute", d="revolute", e="revolute")
    robot = assembly(cli, link("a", "base", "revolute", at="10 20 30", axis="1 2 3"),
                     link("b", "a", "prismatic", at="90 0 40", axis="0 1 1", rotate="5 6 7"),
                     link("c", "b", "revolute", at="0 70 0", axis="0 1 0", pivot="3 4 5"),
                     link("d", "c", "revolute", at="50 9 0", axis="0 -1 0"),
                     link("e", "d", "revolute", axis="1 0 0"),
                     link("tip", "e", "fixed", at="30 20 10", rotate="10 20 30"))
    pose = settings(dict(a=40, b=-25, c=70, d=-100, e=15))
    wanted = robot.frames(*pose)["tip"]
    table = robot("kinematics", "tip", "a=-10", "b=33", "c=5", "d=9", "e=80")["dh"]

    links, parent = [link("start", "base", "fixed", **placed(table["base"]))], "start"
    for name, (theta, d, a, alpha) in table["rows"].items():
        links += [link(name, parent, kinds[name], at=f"0 0 {d}", rotate=f"0 0 {theta}"),
                  link(f"after {name}", name, "fixed", at=f"{a} 0 0", rotate=f"{alpha} 0 0")]
        parent = f"after {name}"
    copy = assembly(cli, *links, link("tip", parent, "fixed", **placed(table["tool"])))

    check_frames(copy.frames(*pose), {"tip": wanted})


def test_the_sample_robot_reaches_without_a_collision(cli):
    robot = Robot(cli, TOP / "models" / "service-robot" / "service-robot.xml")
    joints = robot("reach", "tool point", "--at", "350,0,600", "--rotate", "0,-60,20")["joints"]
    cli.write("pose.csv", ",".join(joints) + "\n" + ",".join(map(str, joints.values())))

    assert dist(robot.frames(*settings(joints))["tool point"][:3], (350, 0, 600)) < 0.01
    assert robot("check", "--poses", "pose.csv")["colliding"] == []
