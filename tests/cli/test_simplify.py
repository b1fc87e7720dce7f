"""Light collision shapes enclose their part, stay near it, and change nothing else."""

import random
from math import cos, hypot, pi, sin, sqrt

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import BASE, assembly, brick, export, findings, hinge, named, shifted
from support.listings import open_robot
from support.meshes import binary_stl
from support.robots import joints, numbers, saved

KINDS = ["auto", "box", "cylinder", "capsule", "spheres", "hull", "pieces", "mesh"]


def lathe(outline, sides=40):
    """The triangles of a closed (radius, height) outline that is turned about z."""
    def point(index, side):
        radius, height = outline[index % len(outline)]
        angle = 2 * pi * (side % sides) / sides
        return radius * cos(angle), radius * sin(angle), height

    return [[point(i + a, k + b) for a, b in corners]
            for i in range(len(outline)) for k in range(sides)
            for corners in ([(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)])]


def stl(triangles):
    return "solid a\n" + "".join(
        "facet normal 0 0 0\nouter loop\n" + "".join(f"vertex {x} {y} {z}\n" for x, y, z in corners)
        + "endloop\nendfacet\n" for corners in triangles) + "endsolid a\n"


ROD = lathe([(0, 0), (20, 0), (20, 100), (0, 100)])
MUSHROOM = lathe([(0, 0), (10, 0), (10, 80), (50, 80), (50, 100), (0, 100)])
RING = lathe([(40, 0), (50, 0), (50, 20), (40, 20)])


def part(cli, triangles, attributes=""):
    cli.write("a.stl", stl(triangles))
    return assembly(cli, f'<part name="a" role="fixed" {attributes}>'
                         '<mesh file="a.stl" unit="mm" at="5 6 7" rotate="20 30 40"/></part>')


def simplify(robot, *words):
    return robot("simplify", *words)["parts"][0]


def sticks_out(robot):
    return findings(robot("readiness"), "uncovered") != []


def touches(robot, points):
    """Whether a speck at each point collides."""
    specks = "".join(f'<part name="{i}" at="{x} {y} {z}"><box size="0.01 0.01 0.01"/></part>'
                     for i, (x, y, z) in enumerate(points))
    text = robot.path.read_text().replace("</assembly>", specks + "</assembly>")
    result = robot.cli.json("check", robot.cli.write("specks.xml", text), code=1)

    return [["a", str(i)] in result["pairs"] for i in range(len(points))]


@pytest.mark.parametrize("kind", KINDS)
def test_the_part_is_enclosed_and_weighs_the_same(cli, kind):
    robot = part(cli, MUSHROOM)
    before, mass = robot("shape", "a"), robot("mass")
    frame = before["shapes"][0]["frame"]
    corners = sorted({corner for triangle in MUSHROOM for corner in triangle})[::3]
    result = simplify(robot, "--as", kind)

    assert result["as"] == (kind if kind != "auto" else "pieces")
    assert all(touches(robot, [shifted(frame, point)[:3] for point in [*corners, (0, 0, 50)]]))
    assert robot("mass") == mass and not sticks_out(robot)

    simplify(robot, "--as", "exact")
    assert robot("shape", "a") == before and "replaced" not in robot.path.read_text()


@pytest.mark.parametrize("triangles, kind, excess", [
    (ROD, "box", 20 * (sqrt(2) * cos(pi / 40) - 1)), (ROD, "cylinder", 0),
    (RING, "cylinder", 40 * cos(pi / 40)),
    (MUSHROOM, "hull", 40 * 80 / (40 + 80)),
])
def test_the_excess_is_that_of_geometry(cli, triangles, kind, excess):
    """The mushroom's worst point is as far from its stem as from its cap."""
    result = simplify(part(cli, triangles), "--as", kind, "--within", 0.5)

    assert result["excess"] == approx(excess, abs=0.9)


def test_the_excess_of_a_capsule_is_at_its_tips(cli):
    robot = part(cli, ROD)
    excess = simplify(robot, "--as", "capsule", "--within", 0.5)["excess"]
    capsule = saved(robot).find("part/capsule")
    radius, length = (float(capsule.get(name)) for name in ("radius", "length"))

    assert hypot(20, 50 - length / 2) <= radius * (1 + 1e-6)
    assert excess == approx(length / 2 + radius - 50, abs=0.9) and excess <= 20


@pytest.mark.parametrize("kind", ["auto", "pieces", "mesh"])
@pytest.mark.parametrize("within", [3, 6])
def test_nothing_further_than_the_limit_collides(cli, kind, within):
    robot = part(cli, RING)
    frame = robot("shape", "a")["shapes"][0]["frame"]
    draw = random.Random(1)
    points = [(draw.uniform(-60, 60), draw.uniform(-60, 60), draw.uniform(-9, 29))
              for _ in range(900)]
    gaps = [hypot(max(39.8 - hypot(x, y), hypot(x, y) - 50, 0), max(-z, z - 20, 0))
            for x, y, z in points]
    result = simplify(robot, "--as", kind, "--within", within)
    hits = touches(robot, [shifted(frame, point)[:3] for point in points])

    assert result["excess"] <= within and result["triangles"] < 5 * len(RING)
    assert 0 < max(gap for gap, hit in zip(gaps, hits) if hit) <= result["excess"] + 0.3


def test_the_lightest_is_chosen(cli):
    bar = lathe([(0, 0), (20, 0), (20, 50), (20, 100), (0, 100)], 4)

    assert simplify(part(cli, ROD))["as"] == "cylinder"
    assert simplify(part(cli, bar))["as"] == "box"
    assert not simplify(assembly(cli, BASE))["simplified"]


def test_a_limit_that_is_missed_is_told(cli):
    robot = part(cli, RING)
    result = cli.run("simplify", robot.path, "--as", "box", "--within", 1)

    assert "more than was asked" in result.stderr
    assert simplify(robot, "--as", "spheres", "--most", 5)["shapes"] == 5
    assert "counted" in robot.refusal("simplify", "--as", "box", "--most", 2)


@pytest.mark.parametrize("scale", ["2 2 2", "-1 1 1", "1 2 0.5"])
@pytest.mark.parametrize("kind", ["box", "pieces"])
def test_a_scaled_part(cli, scale, kind):
    robot = part(cli, MUSHROOM, f'scale="{scale}"')
    result = simplify(robot, "--as", kind, "--within", 8)

    assert not sticks_out(robot) and (kind == "box" or result["excess"] <= 8)


@pytest.mark.parametrize("words", [("unit", "a", "--unit", "cm"), ("shape", "a", "--at", "0,0,90"),
                                   ("replace", "a", "b.stl"), ("update",)])
def test_proxies_go_when_the_true_shape_changes(cli, words):
    robot = part(cli, ROD)
    simplify(robot)
    cli.write("a.stl" if words == ("update",) else "b.stl", stl(MUSHROOM))
    robot(*words)

    assert [shape["for"] for shape in robot("shape", "a")["shapes"]] == ["both"]


def test_a_proxy_that_is_edited_too_small_is_found_and_mended(cli):
    robot = part(cli, ROD)
    simplify(robot)
    robot("shape", "a", "--edit", 2, "--size", "19,100")

    assert sticks_out(robot)
    robot("readiness", "--fix", 1)
    assert not sticks_out(robot)


def test_the_part_collides_again_once_its_last_proxy_is_removed(cli):
    robot = part(cli, ROD)
    simplify(robot)

    assert [shape["for"] for shape in robot("shape", "a", "--remove", 2)["shapes"]] == ["both"]


def test_an_included_robot_keeps_its_proxies_until_its_shapes_change(cli):
    def vendor(height):
        cli.write("vendor.xml", '<assembly version="1"><part name="a">'
                  f'<mesh file="a.stl" unit="mm" at="0 0 {height}"/></part></assembly>')

    def uses():
        return [(shape["for"], shape["frame"][2]) for shape in robot("shape", "a")["shapes"]]

    cli.write("a.stl", stl(ROD))
    vendor(0)
    robot = assembly(cli, BASE)
    robot("include", "vendor.xml", "--to", "base")
    robot("simplify")
    robot("update")
    assert uses() == [("looks", 0), ("collision", approx(50))]

    vendor(100)
    robot("update")
    assert uses() == [("both", 100)]


def test_decimated_looks_collide_exactly_and_exact_makes_nothing_solid(cli):
    cli.write("a.stl", stl(ROD))
    looks = '<mesh file="a.stl" unit="mm" for="looks"/>'
    parts = f'<part name="a">{looks}</part>', hinge("a")
    robot = assembly(cli, BASE.replace("/>", ' for="looks"/>'), *parts)
    robot("shape", "a", "--decimate", 10)
    rim = [(19.9 * cos(pi * k / 20), 19.9 * sin(pi * k / 20), 50) for k in range(40)]
    assert all(touches(robot, rim))

    robot = assembly(cli, BASE, *parts)
    robot("simplify", "a", "--as", "exact")
    assert [shape["for"] for shape in robot("shape", "a")["shapes"]] == ["looks"]


def test_parts_come_closer_where_they_would_newly_collide(cli):
    cli.write("ring.stl", stl(RING))
    robot = assembly(cli, '<part name="ring" role="fixed"><mesh file="ring.stl" unit="mm"/></part>',
                     '<part name="pin"><cylinder radius="39" length="60"/></part>')
    robot("simplify")

    assert robot("check")["pairs"] == []
    robot("simplify", "--within", 4)
    assert robot("check", code=1)["pairs"] == [["ring", "pin"]]


def test_a_wheel_stays_round(cli):
    robot = open_robot(cli, "service-robot/service-robot.xml")
    robot("convert", "robot.xml")
    robot = Robot(cli, cli.folder / "robot.xml")
    wheels = [name for name in robot.frames() if "wheel" in name]

    assert {each["as"] for each in robot("simplify", *wheels)["parts"]} == {"cylinder"}

    robot("simplify", "front roller")
    assert robot("check")["pairs"] == []


def test_nothing_collides_with_none_and_looks_still_collide_beside_a_proxy(cli):
    cli.write("a.stl", stl(ROD))
    looks = '<mesh file="a.stl" unit="mm" for="looks"/>'
    robot = assembly(cli, BASE.replace("/>", ' for="looks"/>'),
                     *(f'<part name="{name}">{looks}</part>' + hinge(name) for name in "ab"))
    mass = robot("mass")

    robot("simplify", "a")
    assert robot("check", code=1)["pairs"] == [["a", "b"]]
    robot("simplify", "--as", "none")
    assert robot("check")["pairs"] == [] and robot("mass") == mass


def test_exports_have_the_proxies_for_collision_and_the_part_for_looks(cli):
    robot = part(cli, MUSHROOM)
    result = simplify(robot)
    link = named(export(robot, "urdf")[0], "link")["a"]
    path, _ = export(robot, "mjcf")

    assert (len(link.findall("visual")), len(link.findall("collision"))) == (1, result["shapes"])
    assert path.read_text().count('<geom class="collision"') == result["shapes"]
    assert numbers(link.find("inertial/mass"), "value") == approx([robot("mass")["mass"]])


def test_looks_are_decimated_and_nothing_else(cli):
    robot = part(cli, lathe([(0, 0), (20, 0), (20, 100), (0, 100)], 400))
    mass, slots = robot("mass"), robot("slots", "a")
    result = robot("simplify", "--looks", "--within", 0.2)
    path, _ = export(robot, "urdf")
    seen, solid = (cli.json("info", path.parent / mesh.get("filename"))
                   for mesh in named(path, "link")["a"].iter("mesh"))

    assert seen["triangles"] == result["triangles"] < solid["triangles"] / 4
    assert seen["volume"] == approx(solid["volume"], rel=2 * 0.2 / 20)
    assert (robot("mass"), robot("slots", "a")) == (mass, slots)
    assert robot("simplify", "--looks", "--as", "exact")["triangles"] == result["before"]


def test_a_heavy_robot_is_offered_this(cli):
    robot = part(cli, lathe([(0, 0), *((20, z) for z in range(101)), (0, 100)], 250))

    assert findings(robot("readiness")) == [("heavy", None)]
    assert findings(robot("readiness", "--fix", 1)) == []
    assert numbers(saved(robot).find("part/cylinder"), "radius") == approx([20], abs=0.1)


def test_a_flat_part_and_a_missing_one(cli):
    assert simplify(part(cli, lathe([(0, 0), (20, 0)])[::2]))["excess"] < 2

    cli.write("a.stl", binary_stl(brick(1, 2, 3))).unlink()
    assert "a.stl" in Robot(cli, "robot.xml").refusal("simplify")


def test_so101(cli):
    source = open_robot(cli, "so101")
    source("convert", "robot.xml")
    robot, draw = Robot(cli, cli.folder / "robot.xml"), random.Random(1)
    ranges = {name: joint["limits"] for name, joint in joints(robot).items() if "limits" in joint}
    cli.write("poses.csv", "\n".join([",".join(ranges), *(
        ",".join(str(draw.uniform(*limits)) for limits in ranges.values()) for _ in range(10000))]))

    assert robot("simplify")["triangles"] <= 8000 and not sticks_out(robot)

    before, after = (set(each("check", "--poses", "poses.csv", code=1)["colliding"])
                     for each in (source, robot))
    assert before <= after and len(after - before) <= 0.05 * (10000 - len(before))
