"""Gravity, friction and contact, against mechanics."""

import csv
from math import atan2, cos, degrees, dist, pi, radians, sin, sqrt

import pytest
from pytest import approx

from support import meshes
from support.arms import assembly, box, link, obstacle, part
from support.cli import Robot
from support.exports import shifted
from support.linkages import ROD, THROW, piston_position, slider_crank
from support.machining import spur_gear
from support.meshes import POINTS, binary_stl

G = 9810


def run(robot, time, *options):
    """The table of the run, by column."""
    robot("simulate", "--time", time, "-o", "run.csv", *options)
    with open(robot.cli.folder / "run.csv", newline="") as file:
        header, *rows = csv.reader(file)

    return {name: [float(row[index]) for row in rows] for index, name in enumerate(header)}


def brick(cli, name, x, y, z):
    """A mesh, since MuJoCo treats its own boxes more kindly. Its origin is under its middle."""
    cli.write(f"{name}.stl", binary_stl([((a - 0.5) * x, (b - 1) * y / 2, c * z / 3)
                                         for a, b, c in POINTS]))
    return f'<mesh file="{name}.stl" unit="mm"/>'


def ride(cli, acceleration, friction, height=30, heading=0):
    robot = assembly(
        cli, link("belt", "base", "prismatic", brick(cli, "belt", 4000, 500, 20), at="0 0 -20",
                  axis="1 0 0", limits="-5000 5000", rotate=f"0 0 {heading}"),
        part("block", brick(cli, "block", 80, 80, height), friction=friction,
             rotate=f"0 0 {heading}"))
    cli.write("belt.csv", "time,belt\n" + "".join(
        f"{step / 100},{acceleration * (step / 100) ** 2 / 2}\n" for step in range(61)))

    return run(robot, 0.6, "--poses", "belt.csv")


@pytest.mark.parametrize("acceleration, heading", [(0.8, 0), (1.5, 0), (0.9, 45), (3, 45)])
def test_a_block_rides_on_a_belt_or_slides(cli, acceleration, heading):
    table = ride(cli, acceleration * 0.4 * G, 0.4, heading=heading)
    travel = dist((0, 0), (table["block x"][-1], table["block y"][-1]))

    assert table["belt"][-1] == approx(acceleration * 0.4 * G * 0.6 ** 2 / 2, rel=0.005)
    assert travel == approx(min(acceleration, 1) * 0.4 * G * 0.6 ** 2 / 2, rel=0.05)
    assert min(table["block z"]) > -3
    assert max(table["block z"]) < 1


@pytest.mark.parametrize("share, tips", [(0.95, False), (1.05, True)])
def test_a_tall_block_tips_once_its_weight_no_longer_holds_it(cli, share, tips):
    table = ride(cli, share * G * 80 / 240, 0.9, height=240)

    assert (max(map(abs, table["block qy"])) > sin(radians(1))) == tips


def test_a_part_falls_freely_and_rests_on_an_obstacle(cli):
    robot = assembly(cli, part("block", brick(cli, "block", 80, 60, 40), at="0 0 500"),
                     obstacle("table", "300 300 100", "0 0 -50"))
    table = run(robot, 1.5)

    assert table["block z"][20] == approx(500 - G * 0.2 ** 2 / 2, abs=1.5)
    assert table["block z"][-1] == approx(0, abs=0.5)
    assert robot.frames()["block"][2] == 500

    robot("simulate", "--time", 1.5, "--save")
    assert robot.frames()["block"][2] == approx(0, abs=0.5)


def test_a_thin_tray_catches_a_part_that_falls_fast(cli):
    robot = assembly(cli, part("nut", box("8 8 8"), at="0 0 1000"),
                     obstacle("tray", "300 300 2", "0 0 -1"))

    assert robot("simulate", "--time", 0.7)["frames"]["nut"][2] == approx(4, abs=0.1)


def test_a_light_part_bears_a_heavy_one(cli):
    robot = assembly(cli, part("pad", box("50 50 10"), at="0 0 5", mass=0.01),
                     part("weight", box("50 50 50"), at="0 0 35", mass=20), attributes='floor="0"')

    assert robot("simulate", "--time", 0.5)["frames"]["weight"][2] == approx(35, abs=3)


def test_the_table_of_a_joint_that_hits_its_limit_can_be_played(cli):
    robot = assembly(cli, link("arm", "base", "revolute", box("400 10 10", "200 0 0"), axis="0 1 0",
                               limits="-10 30"))

    assert max(run(robot, 0.4)["arm"]) == 30
    assert robot("simulate", "--time", 0.4, "--poses", "run.csv")["joints"]["arm"] > 29.5


@pytest.mark.parametrize("teeth, module", [(20, 2), (40, 0.5)])
def test_coupled_gears_do_not_jam(cli, teeth, module):
    cli.write("gear.stl", spur_gear(teeth, module, 8))
    gear = '<mesh file="gear.stl" unit="mm"/>'
    robot = assembly(cli, link("a", "base", "continuous", gear),
                     link("b", "base", "continuous", gear, at=f"{teeth * module} 0 0",
                          rotate=f"0 0 {180 / teeth}"))
    robot("couple", "b", "--to", "a", "--ratio", -1)
    cli.write("turn.csv", "time,a\n0,0\n1,360\n")
    table = run(robot, 0.5, "--poses", "turn.csv")

    assert (table["a"][-1], table["b"][-1]) == approx((180, -180), abs=0.5)


def pendulum(cli):
    robot = assembly(cli, link("arm", "base", "continuous", box("10 10 400", "0 0 -200"),
                               axis="0 1 0"))
    robot("pose", "arm=5", "--save")
    return robot


def test_a_pendulum_keeps_its_period_and_its_swing(cli):
    table = run(pendulum(cli), 5)
    rises = [time + 0.01 * before / (before - after) for time, before, after
             in zip(table["time"], table["arm"], table["arm"][1:]) if before < 0 <= after]

    assert (rises[-1] - rises[0]) / (len(rises) - 1) == approx(2 * pi * sqrt(800 / 3 / G), 0.003)
    assert max(table["arm"][-110:]) == approx(5, rel=0.01)


def test_a_held_joint_bears_its_load_and_a_follower_follows(cli):
    robot = assembly(cli, link("arm", "base", "revolute", box("400 10 10", "200 0 0"),
                               axis="0 1 0"),
                     link("dial", "base", "continuous", box("9 9 9"), at="0 90 0"))
    robot("couple", "dial", "--to", "arm", "--ratio", -3)
    cli.write("lift.csv", "time,arm\n0,0\n0.5,-60\n")
    table = run(robot, 1.5, "--poses", "lift.csv")

    assert (table["arm"][25], table["arm"][-1]) == approx((-30, -60), abs=0.3)
    assert table["dial"][-1] == approx(-3 * table["arm"][-1], abs=0.1)
    assert table["arm force"][-1] == approx(-0.04 * 9.81 * 0.2 * cos(radians(60)), rel=0.02)
    assert robot("simulate", "--time", 0.5, "--hold")["joints"]["arm"] == approx(0, abs=0.15)


def test_a_force_accelerates_a_part(cli):
    robot = assembly(cli, link("cart", "base", "prismatic", box("100 100 100"), axis="1 0 0",
                               limits="0 900"))
    robot("set", "cart", "--force", "2,0,0")

    assert robot("simulate", "--time", 0.5)["joints"]["cart"] == approx(250, rel=0.01)


def crank_after(time, force):
    """From 30°, by Lagrange's equation, in SI units. The bars are 10 by 4 mm, of water."""
    def place(angle):
        """Each bar's length, the x and y of its middle, and its direction."""
        x, y = THROW * cos(angle) / 1000, THROW * sin(angle) / 1000
        piston = piston_position(degrees(angle)) / 1000
        return [(THROW / 1000, x / 2, y / 2, angle),
                (ROD / 1000, (x + piston) / 2, y / 2, atan2(-y, piston - x)), (0.03, piston, 0, 0)]

    def inertia(angle, step=1e-4):
        return sum(0.04 * length * (dist(before[:2], after[:2]) ** 2 + (length ** 2 + 1e-4) / 12
                                    * (after[2] - before[2]) ** 2) / (2 * step) ** 2
                   for (length, *before), (_, *after)
                   in zip(place(angle - step), place(angle + step)))

    def slope(function, angle, step=1e-3):
        return (function(angle + step) - function(angle - step)) / (2 * step)

    angle, speed = radians(30), 0
    for _ in range(4000):
        speed += time / 4000 * (force * slope(lambda a: place(a)[2][1], angle)
                                - slope(inertia, angle) * speed ** 2 / 2) / inertia(angle)
        angle += time / 4000 * speed
    return degrees(angle)


@pytest.mark.parametrize("time", [0.08, 0.13, 0.3])
def test_a_slider_crank_that_is_pushed_stays_closed(cli, time):
    robot = slider_crank(cli)
    robot("pose", "crank=30", "--save")
    robot("set", "piston", "--force", "-0.1,0,0")
    found = robot("simulate", "--time", time)
    frames = found["frames"]

    assert dist(shifted(frames["rod"], (ROD, 0, 0))[:3], frames["piston"][:3]) < 0.1
    assert found["joints"]["crank"] == approx(crank_after(time, -0.1), rel=0.02)


def test_an_unstable_run_is_a_message(cli):
    robot = assembly(cli, part("dust", box("0.1 0.1 0.1"), force="1e9 0 0"))

    assert "became unstable at" in robot.refusal("simulate", "--time", 1)
    assert "from 0 to 3600" in robot.refusal("simulate", "--time", -1)
    assert list(cli.folder.glob("*.TXT")) == []


def test_a_block_stays_on_a_slope_that_its_friction_holds(cli):
    def slip(friction):
        robot = assembly(cli, part("ramp", box("900 900 20", "0 0 -10"), rotate="0 20 0",
                                   role="environment"),
                         part("block", brick(cli, "block", 60, 60, 20), rotate="0 20 0",
                              friction=friction))
        return dist(robot("simulate", "--time", 0.7)["frames"]["block"][:3], (0, 0, 0))

    assert slip(0.5) < 1
    assert slip(0.2) == approx(G * (sin(radians(20)) - 0.2 * cos(radians(20))) * 0.49 / 2, 0.05)


def lever(cli, **drive):
    """1 kg, with a load of 1.962 N·m and an inertia of 0.16 / 3 kg·m²."""
    robot = assembly(cli, link("arm", "base", "continuous", box("400 1 1", "200 0 0"),
                               axis="0 1 0"))
    robot("set", "arm", "--mass", 1)
    robot("joint", "arm", *(f"--{name}={value}" for name, value in drive.items()))
    return robot


def test_friction_holds_a_joint(faults):
    assert faults.json("simulate", "round-trip.urdf", "--time", 1)["joints"]["j"] == approx(
        0, abs=0.01)


@pytest.mark.parametrize("drive, options", [({"friction": 1}, []), ({"effort": 1}, ["--hold"])])
def test_what_is_too_weak_only_slows_a_fall(cli, drive, options):
    angle = lever(cli, **drive)("simulate", "--time", 0.1, *options)["joints"]["arm"]

    assert radians(angle) == approx((1.962 - 1) / (0.16 / 3) * 0.1 ** 2 / 2, rel=0.03)


def test_damping_sets_the_speed_of_a_fall(cli):
    table = run(lever(cli, damping=20), 0.5)

    assert radians(table["arm"][50] - table["arm"][40]) / 0.1 == approx(1.962 / 20, rel=0.01)


def test_a_drive_keeps_to_its_speed_and_its_effort(cli):
    cli.write("jump.csv", "time,arm\n0,0\n0.1,-80\n")
    table = run(lever(cli, speed=40, effort=3), 2.8, "--poses", "jump.csv")

    assert (table["arm"][150] - table["arm"][50], table["arm"][-1]) == approx((-40, -80), abs=1.2)
    assert max(map(abs, table["arm force"])) == approx(3)


def test_a_link_stops_at_its_parent(faults):
    robot = Robot(faults, "through-parent.xml")

    assert robot("simulate", "--time", 1)["joints"]["j"] == approx(14.54, abs=0.1)

    robot("allow", "base", "arm")
    assert robot("simulate", "--time", 0.3)["joints"]["j"] > 60


def test_a_slider_stops_at_its_parent_and_a_pin_turns_in_its_own(cli):
    robot = assembly(cli, link("frame", "base", "fixed", box("50 50 10", "0 0 -100"),
                               box("10 50 50", "10 200 0")),
                     link("ram", "frame", "prismatic", box("10 10 10"), limits="-500 500"),
                     link("flap", "frame", "continuous", box("10 100 4", "0 50 0"), at="0 200 0",
                          axis="1 0 0"))
    joints = robot("simulate", "--time", 0.2)["joints"]

    assert joints["ram"] == approx(-90, abs=0.5)
    assert joints["flap"] < -90


def test_the_known_cube_stays_on_its_plate(faults):
    assert faults.json("simulate", "tunnel.xml", "--time", 1.2)["frames"]["cube"][2] == approx(
        2.5, abs=0.1)


@pytest.mark.parametrize("size, thickness", [(3, 2), (1, 0.5)])
def test_no_small_part_falls_through_a_thin_plate(cli, size, thickness):
    robot = assembly(cli, part("plate", brick(cli, "plate", 900, 900, thickness),
                               at=f"0 0 {-thickness}", role="environment"),
                     *(part(f"c{i}", box(f"{size} {size} {size}") if i % 2
                            else brick(cli, "c", size, size, size),
                            at=f"{40 * i - 300} 0 {1000 + 0.7 * i}") for i in range(12)))
    frames = robot("simulate", "--time", 0.55)["frames"]

    assert min(frames[f"c{i}"][2] for i in range(12)) > -thickness / 2


def test_no_drive_or_force_takes_a_link_through_its_parent(faults):
    robot = Robot(faults, "through-parent.xml")
    table = faults.write("down.csv", "time,j\n0,0\n0.3,160\n")
    assert robot("simulate", "--time", 0.5, "--poses", table)["joints"] == approx(
        {"j": 14.54}, abs=0.02)

    robot("set", "arm", "--force", "0,0,-100")
    assert robot("simulate", "--time", 0.5)["joints"]["j"] == approx(14.54, abs=0.02)


@pytest.mark.parametrize("size, force", [(3, 0.1), (10, 10)])
def test_no_force_presses_a_light_part_through_a_plate(cli, size, force):
    robot = assembly(cli, part("plate", box("400 400 2"), at="0 0 -1", role="environment"),
                     part("cube", box(f"{size} {size} {size}"), at=f"0 0 {size / 2}",
                          force=f"0 0 {-force}"))

    assert robot("simulate", "--time", 0.3)["frames"]["cube"][2] == approx(size / 2, abs=0.3)


@pytest.mark.parametrize("sides", [16, 36])
def test_a_wheel_does_not_catch_on_the_facets_of_its_axle(cli, sides):
    def tube(name, inner, outer, half):
        points = [(radius * cos(2 * pi * i / sides), radius * sin(2 * pi * i / sides), z)
                  for radius, z in [(inner, -half), (outer, -half), (outer, half), (inner, half)]
                  for i in range(sides)]
        quads = [[(ring + up) % 4 * sides + (i + on) % sides
                  for up, on in [(0, 0), (0, 1), (1, 1), (1, 0)]]
                 for ring in range(4) for i in range(sides)]
        return f'<mesh file="{cli.write(name, meshes.obj(points, quads))}" unit="mm"/>'

    robot = assembly(cli, link("axle", "base", "fixed", tube("axle.obj", 1, 5, 20)),
                     link("wheel", "axle", "continuous", tube("wheel.obj", 5, 30, 5)))
    table = cli.write("spin.csv", "time,wheel\n0,0\n0.2,180\n")

    assert robot("simulate", "--time", 0.8, "--poses", table)["joints"] == approx(
        {"wheel": 180}, abs=1)
    assert robot("limits", "wheel")["blocked_by"] == {"lower": None, "upper": None}
