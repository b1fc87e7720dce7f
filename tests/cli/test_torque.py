"""What the joints must exert, against Lagrange's equations; and when a robot tips."""

import numpy as np
import pytest

from support.arms import assembly, box, link, obstacle, part
from support.chains import make_arm, row_frame, spell_pose
from support.cli import Robot
from support.paths import TOP

G = 9.81


def weight(mass, at="0 0 0"):
    """A small cube of that many kilograms."""
    return box(" ".join([str(100 * mass ** (1 / 3))] * 3), at)


def upright_arm(cli, *more):
    """Links of 300 and 200 mm along x, with 2 kg and 1 kg at their ends. Positive angles lift."""
    return assembly(
        cli, link("shoulder", "base", "continuous", weight(2, "300 0 0"), axis="0 -1 0", effort=12),
        link("elbow", "shoulder", "continuous", weight(1, "200 200 0"), at="300 0 0",
             axis="0 -1 0"),
        link("tip", "elbow", "fixed", at="200 0 0"), *more)


def test_holding_a_pose_with_a_payload(cli):
    answer = upright_arm(cli)("torque", "shoulder=30", "elbow=45", "--payload", 1.5, "--on", "tip")
    elbow = 2.5 * G * 0.2 * np.cos(np.radians(75))
    shoulder = elbow + 4.5 * G * 0.3 * np.cos(np.radians(30))

    assert answer["torques"] == pytest.approx({"shoulder": shoulder, "elbow": elbow}, rel=1e-9)
    assert answer["shares"] == {"shoulder": pytest.approx(shoulder / 12), "elbow": None}
    assert answer["overloaded"] == ["shoulder"]


def test_a_slide_and_its_follower_are_lifted_by_one_drive(cli):
    robot = assembly(cli, link("lift", "base", "prismatic", weight(2)),
                     link("counterweight", "base", "prismatic", weight(3), at="500 0 0"))
    robot("couple", "counterweight", "--to", "lift", "--ratio=-0.5")
    assert robot("torque")["torques"] == {"lift": pytest.approx((2 - 1.5) * G)}


def test_a_linkage_takes_the_slope_of_its_energy(cli):
    cli.json("convert", TOP / "models/slider-crank/slider-crank.xml", "engine.xml")
    robot = Robot(cli, cli.folder / "engine.xml")
    robot("place", robot("tree")["parts"][0]["name"], "--rotate", "30,60,0")
    (name, _), = robot("torque")["torques"].items()
    answers = [robot("torque", f"{name}={40 + step}", "--payload", 2, "--on", "piston")
               for step in (-0.05, 0, 0.05)]
    rise = (answers[2]["centre"][2] - answers[0]["centre"][2]) / 1000

    assert abs(rise) > 1e-7
    assert answers[1]["torques"][name] == pytest.approx(
        answers[1]["mass"] * G * rise / np.radians(0.1), rel=1e-4)


class Lagrange:
    """A chain of table rows with a body on each, in SI units."""

    def __init__(self, rows, slides, bodies):
        self.rows, self.slides, self.bodies = rows, slides, bodies

    def energy_terms(self, values):
        """The mass matrix, and the slope of the potential energy."""
        count = len(values)
        frame, axes = np.eye(4), []
        matrix, slope = np.zeros((count, count)), np.zeros(count)

        for number, ((theta, d, a, alpha), value) in enumerate(zip(self.rows, values)):
            axes.append((frame[:3, 2], frame[:3, 3]))
            moved = (theta, d / 1000 + value) if number in self.slides else (
                theta + np.degrees(value), d / 1000)
            frame = frame @ row_frame((*moved, a / 1000, alpha))
            mass, centre, inertia = self.bodies[number]
            columns = np.zeros((6, count))
            for k, (z, origin) in enumerate(axes):
                columns[:, k] = [*z, 0, 0, 0] if k in self.slides else [
                    *np.cross(z, (frame @ [*centre, 1])[:3] - origin), *z]
            spin = frame[:3, :3].T @ columns[3:]
            matrix += mass * columns[:3].T @ columns[:3] + spin.T @ inertia @ spin
            slope += mass * G * columns[2]
        return matrix, slope

    def torques(self, values, rates, accelerations):
        matrix, slope = self.energy_terms(values)
        changes = np.array([(self.energy_terms(values + step)[0]
                             - self.energy_terms(values - step)[0]) / 2e-5
                            for step in 1e-5 * np.eye(len(values))])
        return (matrix @ accelerations + np.tensordot(rates, changes, 1) @ rates
                - changes @ rates @ rates / 2 + slope)


@pytest.mark.parametrize("seed", range(3))
def test_any_chain_in_motion_follows_lagrange(cli, seed):
    random = np.random.default_rng(seed)
    rows, slides = random.uniform(-170, 170, (5, 4)).round(2).tolist(), {seed + 1}
    robot = make_arm(cli, rows, slides=slides)
    text, bodies = robot.path.read_text(), []

    # Each link's shapes give way to one box, away from its origin and turned about z.
    for number in range(5):
        size, at = random.uniform(50, 200, 3).round(), random.uniform(-99, 99, 3).round()
        start = text.index(f'<part name="link{number + 1}"')
        text = (text[:start]
                + f'<part name="link{number + 1}"><box size="{" ".join(map(str, size))}" '
                f'at="{" ".join(map(str, at))}" rotate="0 0 30"/>'
                + text[text.index("</part>", start):])
        mass, turn = size.prod() / 1e6, row_frame((30, 0, 0, 0))[:3, :3]
        bodies.append((mass, at / 1000,
                       turn @ np.diag(size @ size - size ** 2) @ turn.T * mass / 12e6))
    robot.path.write_text(text)

    model = Lagrange(rows, slides, bodies)
    scales = np.array([0.02 if k in slides else 1 for k in range(5)])
    units = np.array([1000 if k in slides else 180 / np.pi for k in range(5)])
    values, rates, accelerations = random.uniform(-1, 1, (3, 5)) * scales * [[1], [3], [9]]
    assert list(robot("torque", *spell_pose(values * units))["torques"].values()) == pytest.approx(
        model.torques(values, 0 * rates, 0 * rates), rel=1e-6, abs=1e-7)

    times = [0, 0.02, 0.05, 0.06, 0.1]
    states = [(values + rates * t + accelerations * t * t / 2, rates + accelerations * t)
              for t in times]
    table = cli.write("motion.csv", "time,q1,q2,q3,q4,q5\n" + "".join(
        ",".join(f"{number:.14f}" for number in [t, *(pose * units)]) + "\n"
        for t, (pose, _) in zip(times, states)))
    expected = np.array([model.torques(*state, accelerations) for state in states])
    peaks = np.abs(expected).argmax(axis=0)
    answer = robot("torque", "--poses", table)

    assert list(answer["torques"].values()) == pytest.approx(expected[peaks, range(5)], rel=1e-6)
    assert list(answer["times"].values()) == [times[peak] for peak in peaks]


def test_the_peak_between_two_distant_poses_is_not_missed(cli):
    table = cli.write("motion.csv", "time,shoulder\n0,-80\n100,80\n")
    answer = upright_arm(cli)("torque", "--poses", table)
    assert answer["torques"]["shoulder"] == pytest.approx(G * (3 * 0.3 + 0.2), rel=1e-4)
    assert answer["times"]["shoulder"] == pytest.approx(50)


def test_the_worst_pose_is_the_worst_that_is_free(cli):
    answer = upright_arm(cli)("torque", "--worst")
    assert np.abs(list(answer["torques"].values())) == pytest.approx([G * 1.1, G * 0.2], rel=1e-5)

    # Between two walls, the second weight gets no further out than 400 mm.
    robot = upright_arm(cli, obstacle("east", "100 100 2000", "500 200 0"),
                        obstacle("west", "100 100 2000", "-500 200 0"))
    answer = robot("torque", "--worst")
    pose = [f"{name}={value}" for name, value in answer["poses"]["shoulder"].items()]
    assert G * 0.98 < abs(answer["torques"]["shoulder"]) < G * 1.0001
    assert robot("check", *pose)["pairs"] == []
    assert robot("torque",
                 *pose)["torques"]["shoulder"] == pytest.approx(answer["torques"]["shoulder"])


def cart(cli):
    """24 kg on four wheels at ±200 and ±150 mm, and a slide with 8 kg along x, 400 mm up."""
    wheels = [link(f"wheel {x} {y}", "body", "continuous",
                   '<cylinder radius="50" length="20" rotate="90 0 0"/>', at=f"{x} {y} 0",
                   axis="0 1 0")
              for x in (-200, 200) for y in (-150, 150)]
    return Robot(cli, cli.write("cart.xml", '<assembly version="1">' + "".join([
        part("body", box("600 250 40"), mass=24), *wheels,
        link("slide", "body", "prismatic", weight(8), at="0 0 400", axis="1 0 0", limits="0 1000")])
        + "</assembly>"))


def test_a_cart_tips_once_its_weight_is_past_its_axle(cli):
    robot = cart(cli)
    near, far = robot("torque", "slide=400"), robot("torque", "slide=1000")
    mass = 32 + 4 * np.pi * 0.05

    assert near["mass"] == pytest.approx(mass)
    assert near["centre"] == pytest.approx([3200 / mass, 0, 3200 / mass], abs=1e-6)
    assert np.abs(near["balance"]["footprint"]) == pytest.approx(np.array([[200, 160, 50]] * 4))
    assert near["balance"]["margin"] == pytest.approx(200 - 3200 / mass)
    assert near["balance"]["slope"] == pytest.approx(
        np.degrees(np.arctan2(200 - 3200 / mass, 50 + 3200 / mass)))
    assert (near["balance"]["tips"], far["balance"]["tips"]) == (False, True)
    assert robot("torque", "--worst")["balance"]["margin"] == pytest.approx(200 - 8000 / mass)


def test_braking_tips_it_sooner(cli):
    # From 5 m/s, at 20 m/s²: the zero-moment point leads by the height times that over g.
    times = np.arange(0, 0.2501, 0.0005)
    table = cli.write("motion.csv", "time,slide\n" + "".join(
        f"{t:.4f},{5000 * t - 10000 * t * t:.9f}\n" for t in times[:100]))
    balance = cart(cli)("torque", "--poses", table)["balance"]
    assert balance["tips_at"] == 0
    assert balance["margin"] == pytest.approx(
        200 - 8 * (5000 * times[99] - 10000 * times[99] ** 2 + 450 * 20 / G) / (32 + 0.2 * np.pi))


@pytest.mark.parametrize("words, cause", [
    (["--on", "tip"], "needs --payload"), (["--payload=-1"], "--payload"),
    (["--worst", "--motion"], "only one"), (["--motion"], "no timeline")])
def test_what_makes_no_sense_is_refused(cli, words, cause):
    assert cause in upright_arm(cli).refusal("torque", *words)
