"""The features command, on files written here and on real parts."""

import os
import re
from math import cos, dist, hypot, pi, sin
from pathlib import Path

import pytest
from pytest import approx

from support import meshes
from support.paths import CORPUS

SERVO = CORPUS / "parts" / "so-arm100" / "STS3215_03a.step"


def bush(sides, unit, decimals, wind=list):
    """A bore of 5 in a rod of 12, 8 long, along (0, 0.6, 0.8) from (10, 20, 30)."""
    def place(radius, height, side):
        x, y = radius * cos(2 * pi * side / sides), radius * sin(2 * pi * side / sides)
        point = 10 + x, 20 + 0.8 * y + 0.6 * height, 30 - 0.6 * y + 0.8 * height
        return [round(unit * value, decimals) for value in point]

    points = [place(*station, side) for station in [(2.5, 0), (6, 0), (6, 8), (2.5, 8)]
              for side in range(sides)]
    quads = [[(ring + up) % 4 * sides + (side + on) % sides
              for up, on in [(0, 0), (0, 1), (1, 1), (1, 0)]]
             for ring in range(4) for side in range(sides)]
    return meshes.obj(points, wind(quads))


def of_type(features, name):
    return [feature for feature in features if feature["type"] == name]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


@pytest.mark.parametrize("sides, unit, decimals", [(12, 1, 9), (64, 1, 3), (48, 0.001, 6)])
def test_a_bush_keeps_its_raw_coordinates(cli, sides, unit, decimals):
    (cli.folder / "bush.obj").write_bytes(bush(sides, unit, decimals))
    features = cli.json("features", "bush.obj")["features"]

    assert [feature["type"] for feature in features] == ["shaft", "hole", "face", "face"]
    for feature, diameter in zip(features, [12, 5]):
        assert feature["diameter"] == approx(diameter * unit, rel=0.001)
        assert feature["length"] == approx(8 * unit, rel=0.001)
        assert feature["centre"] == approx([10 * unit, 22.4 * unit, 33.2 * unit], abs=0.002 * unit)
        assert feature["axis"] == approx([0, 0.6, 0.8], abs=0.001)
        assert feature["sweep"] == approx(360)


def test_the_text(cli):
    (cli.folder / "bush.obj").write_bytes(bush(24, 1, 9))
    lines = cli.run("features", "bush.obj").stdout.splitlines()

    assert lines[1] == ("Hole: diameter 5, length 8, centre 10, 22.4, 33.2, axis 0, 0.6, 0.8, "
                        "360° round")
    assert lines[-1] == "Holes: 1. Shafts: 1. Faces: 2."


def test_a_missing_file_is_named(cli):
    assert "absent.stl" in cli.refusal("features", "absent.stl")


def spoke(place, point, axis):
    offset = [a - b for a, b in zip(place, point)]
    return [value - dot(offset, axis) * part for value, part in zip(offset, axis)]


def step_bores(path):
    """The radius, a point and the axis of each cylindrical face that looks inward, but for
    fillets: those whose vertices are spread round it, by less than a third of a turn."""
    text = re.sub(r"\s", "", path.read_text(encoding="latin-1"))
    entities = dict(re.findall(r"#(\d+)=([^;]*);", text))

    def links(entity):
        return [entities[number] for number in re.findall(r"#(\d+)", entity)]

    def numbers(entity):
        return [float(word) for word in entity[entity.rindex("(") + 1:].rstrip(")").split(",")]

    def vertices(entity):
        if entity.startswith("VERTEX_POINT"):
            return [numbers(links(entity)[0])]
        return [vertex for link in links(entity) for vertex in vertices(link)]

    for face in entities.values():
        if face.startswith("ADVANCED_FACE") and face.endswith(".F.)"):
            *bounds, surface = links(face)
            if surface.startswith("CYLINDRICAL_SURFACE"):
                radius = float(surface.rstrip(")").split(",")[-1])
                point, axis = map(numbers, links(links(surface)[0])[:2])
                spokes = [spoke(vertex, point, axis) for b in bounds for vertex in vertices(b)]
                if not 0.01 < max(dist(a, b) for a in spokes for b in spokes) / radius < 3 ** 0.5:
                    yield radius, point, axis


def lies_on(hole, bore):
    radius, point, axis = bore

    return (hole["diameter"] == approx(2 * radius, rel=0.005)
            and abs(dot(hole["axis"], axis)) == approx(1, abs=1e-6)
            and hypot(*spoke(hole["centre"], point, axis)) < 0.01)


@pytest.mark.skipif(not SERVO.exists(), reason="there is no corpus")
@pytest.mark.parametrize("fineness", ["coarse", "normal", "fine"])
def test_the_servos_holes_are_its_files_cylinders(cli, fineness):
    if not any(Path(os.environ["MORTISE_CLI"]).parent.rglob("mortise-cad-converter")):
        pytest.skip("this build reads no STEP files")

    holes = of_type(cli.json("features", SERVO, "--fineness", fineness)["features"], "hole")
    bores = list(step_bores(SERVO))

    assert len(holes) == len(bores) > 0
    assert [hole for hole in holes if not any(lies_on(hole, bore) for bore in bores)] == []
    assert [bore for bore in bores if not any(lies_on(hole, bore) for hole in holes)] == []


@pytest.mark.parametrize("wind", [
    lambda quads: quads + [quad[::-1] for quad in quads], lambda quads: 2 * quads,
    lambda quads: [quad[::-1] if i % 3 else quad for i, quad in enumerate(quads)]],
    ids=["two-sided", "repeated", "turned"])
def test_winding_makes_no_hole_of_a_shaft(cli, wind):
    features = cli.json("features", cli.write("bush.obj", bush(24, 1, 9, wind)))["features"]

    assert [feature["type"] for feature in features] == ["shaft", "hole", "face", "face"]
    assert [feature["diameter"] for feature in features[:2]] == approx([12, 5], rel=1e-5)
