"""Arms from Denavit-Hartenberg tables."""

import numpy as np
import pytest

from support.chains import PANDA, SCARA, UR5, make_arm, spell_pose, tip_frame, to_matrix

PLAIN = [[0, 400, 325, 0], [90, 0, -275.5, 180], [0, 20, 0, -90]]
PLAIN_TYPES = ["revolute", "revolute", "prismatic"]


def read_back(robot, key="dh"):
    return np.array(list(robot("kinematics", "tip")[key]["rows"].values()))


def joints_of(robot):
    return [part["joint"] for part in robot("tree")["parts"][1:-1]]


@pytest.mark.parametrize("modified", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_any_table_gives_its_frames_and_reads_back(cli, seed, modified):
    random = np.random.default_rng(seed)
    rows = np.where(random.random((6, 4)) < 0.3, 0,
                    random.uniform(-179, 179, (6, 4))).round(3).tolist()
    slides = {seed, 5 - seed}
    values = random.uniform(-90, 90, 6)
    robot = make_arm(cli, rows, *["--modified"] * modified, slides=slides)

    assert to_matrix(robot.frames(*spell_pose(values))["tip"]) == pytest.approx(
        tip_frame(rows, values, modified, slides), abs=1e-6)
    assert read_back(robot, "modified_dh" if modified else "dh") == pytest.approx(
        np.array(rows), abs=1e-6)


@pytest.mark.parametrize("rows, options, key", [
    (UR5, [], "dh"), (PANDA, ["--modified"], "modified_dh"),
    ([(270, -50, 100, -180), (180, 30, -80, 270)], [], "dh")])
def test_well_known_tables_read_back_as_typed(cli, rows, options, key):
    robot = make_arm(cli, rows, *options)
    assert read_back(robot, key) == pytest.approx(np.array(rows), abs=1e-6)
    assert [joint["name"] for joint in joints_of(robot)] == [f"q{i + 1}" for i in range(len(rows))]


def test_a_modified_arm_has_a_classic_table_too(cli):
    table = make_arm(cli, PANDA, "--modified")("kinematics", "tip")["dh"]
    values = [10, -20, 30, -40, 50, 60, -70]
    assert (to_matrix(table["base"]) @ tip_frame(table["rows"].values(), values)
            @ to_matrix(table["tool"])) == pytest.approx(tip_frame(PANDA, values, True), abs=1e-6)


def test_a_scara_has_its_limits_and_the_workspace_of_theory(cli):
    robot = make_arm(cli, SCARA)
    assert [joint["limits"] for joint in joints_of(robot)] == [
        [-130, 130], [-145, 145], [0, 200], [-180, 180]]

    # On the circle of each elbow angle, the two elbows' arcs overlap by all but twice its lead.
    elbows = np.radians(np.linspace(0, 145, 2001))
    leads = np.arctan2(275 * np.sin(elbows), 325 + 275 * np.cos(elbows))
    arcs = np.minimum(np.radians(260) + 2 * leads, 2 * np.pi)
    area = np.mean(arcs * 325 * 275 * np.sin(elbows)) * np.radians(145)
    assert robot("workspace", "tip", "--cell", 40, "--samples", 5000)["volume"] == pytest.approx(
        200 * area, rel=0.01)


def test_the_links_have_shapes_that_only_obstacles_stop(cli):
    robot = make_arm(cli, UR5)
    assert robot("check", "q2=90", "q3=180")["pairs"] == []

    robot("shape", "link2", "--add", "sphere", "--size", 1)
    text = robot.path.read_text().replace(
        "<joint", '<part name="post" role="environment" at="-200 0 89"><box size="5 500 5"/></part>'
        "<joint", 1)
    robot.path.write_text(text)
    assert robot("check", code=1)["pairs"] == [["link2", "post"]]


@pytest.mark.parametrize("text", [
    "\ufeffType;Theta;D;A;Alpha\r\nRevolute;0;400;325;0\r\nR;90;0;-275,5;180\r\n"
    "P;0;20;0;-90\r\n\r\n",
    "type\ttheta\td\ta\talpha\nR\t0\t400\t325\t0\nR\t90\t0\t-275.5\t180\nP\t0\t20\t0\t-90".encode(
        "utf-16"),
    "R 0 400 325 0\nR  90 0 -275,5 180\nP 0 20 0 -90",
    "R, 0, 400, 325, 0\nR, 90, 0, -275.5, 180\nP, 0, 20, 0, -90",
    "θ1 400 325 0\nθ2 + 90 0 -275.5 180\n0 d3 + 20 0 -90",
    "1 0 400 325 0\n2 90 0 -275.5 180\n3 P 0 20 0 -90",
    "# type theta d a alpha\nR 0 400 325 0\nR 90 0 -275.5 180\nP 0 20 0 -90",
    "# type theta d a alpha\n1 R 0 400 325 0\n2 R 90 0 -275.5 180\n3 P 0 20 0 -90",
    "q1 400 325 0\nq2+90 0 -275.5 180\n0 q3+20 0 -90",
    "# From the lecture\ni,a_i,α_i,d_i,θ_i\n1,325,0°,400,θ₁\n2,−275.5,180°,0,θ₂ + 90°\n"
    "3,0,−90°,20 + d₃,0\n",
    "type,theta (rad),d [m],a (m),alpha (rad)\nR,0,0.4,0.325,0\n"
    "R,1.5707963267949,0,-0.2755,3.14159265358979\nP,0,0.02,0,-1.5707963267949\n",
    "type theta d (m) a (cm) alpha\nR 0 0.4 32.5 0\nR pi/2 0 -275.5 mm π\nP 0 0.02 0 -pi/2",
    "| joint | type | θ | d | a | α |\n|---|---|---|---|---|---|\n| 1 | R | 0 | 400 | 325 | 0 |\n"
    "| 2 | R | 90 | 0 | -275.5 | 180 |\n| 3 | P | 0 | 20 | 0 | -90 |\n",
    '"type","theta","d","a","alpha","lower","upper"\n"revolute","0","400","325","0","",""\n'
    '"revolute","90","0","-275,5","180",,\n"prismatic","0","20","0","-90",,\n,,,,,,\n',
    "type,theta (°),d,a,alpha (°)\rR,0,400,325,0\rR,90,0,-275.5,180\rP,0,20,0,-90".encode(
        "latin-1"),
])
def test_a_table_as_people_write_it(cli, text):
    robot = make_arm(cli, text)
    assert read_back(robot) == pytest.approx(np.array(PLAIN), abs=1e-6)
    assert [joint["type"] for joint in joints_of(robot)] == PLAIN_TYPES


@pytest.mark.parametrize("limits", ["lower,upper", "lower (rad),upper (rad)"])
def test_limits_have_the_units_of_their_table(cli, limits):
    robot = make_arm(cli, f"type,theta,d (m),a (m),alpha (rad),{limits}\n"
                          "R,0,0.4,0.3,0,-1.5,3\nP,0,0,0,0,0,0.2")
    assert np.array([joint["limits"] for joint in joints_of(robot)]) == pytest.approx(
        np.array([np.degrees([-1.5, 3]), [0, 200]]))


def test_a_makers_table_in_craigs_form_ends_with_its_flange(cli):
    robot = make_arm(cli, "joint,α(i-1),a(i-1),d(i),θ(i)\n1,0,0,333,θ1\n2,-90,80,0,θ2\n"
                          "Flange,90,0,107,0")
    rows = [(0, 333, 0, 0), (0, 0, 80, -90), (0, 107, 0, 90)]

    assert list(robot("pose")["joints"]) == ["q1", "q2"]
    assert to_matrix(robot.frames("q1=20", "q2=50")["tip"]) == pytest.approx(
        tip_frame(rows, [20, 50, 0], True), abs=1e-6)


def test_typed_rows_add_an_arm_beside_what_is_there(cli):
    robot = make_arm(cli, PLAIN)
    assert robot("arm", "--rows", "R 0 0 100 0\r\nR 0 0 50 0")["parts"] == [
        "base 2", "link1 2", "link2 2", "tip 2"]
    assert robot.frames()["tip 2"][:3] == pytest.approx([150, 0, 0])


@pytest.mark.parametrize("text, cause", [
    ("", "no joint"),
    ("type,theta,d,a\nR,0,0,1", "no column “alpha”"),
    ("theta,d,a,alpha,d\n0,0,100,0,0", "two columns for “d”"),
    ("R,0,0,100,0\nR,0,0,L2,0", "Row 2: “l2” is not a length"),
    ("R,0,0,100,0\nR,0,0,100", "Row 2: There is no value for “alpha”"),
    ("ball,0,0,100,0", "not a type of joint"),
    ("R,0,q1,100,0", "can be a variable"),
    ("R,0,0,100,0,90", "both limits"),
    ("R,0,0,100,0,90,-90", "lower limit is above"),
    ("type,theta,d,a,alpha\nR,0,0,100,5,0", "more cells than columns"),
    ("R,0,0,100,1.5708", "looks like radians"),
    ("R,0,0,100,0,-2.8973,2.8973", "looks like radians"),
    ("R,0,0,1e300,0", "too large"),
    ("R,0,0,100,0\n" * 101, "limit of 100"),
    ("R" * 3000, "too long"),
])
def test_a_bad_table_is_refused_with_its_cause(cli, text, cause):
    assert cause in cli.refusal("new", "arm.xml", "--dh", cli.write("dh.csv", text))
    assert not (cli.folder / "arm.xml").exists()


def test_metres_without_a_unit_are_pointed_out(cli):
    table = cli.write("dh.csv", "R,0,0.4,0.325,0")
    assert "d (m)" in cli.run("new", "arm.xml", "--dh", table).stderr
