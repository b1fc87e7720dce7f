"""What is inside a mesh that is wound badly, repeated, torn or open on purpose."""

import random
from itertools import combinations
from math import cos, pi, sin

import pytest
from pytest import approx

from support.exports import assembly, brick
from support.meshes import QUADS, binary_stl, obj

# A mesh is a list of polygons here, and a polygon a list of points.


def box(x, y, z, at=None):
    points = brick(x, y, z, at or (-x / 2, -y / 2, -z / 2))
    return [[tuple(points[index]) for index in quad] for quad in QUADS]


def grid(place, columns, rows):
    """Quads over the unit square of place(u, v), without the corners that they repeat."""
    def corner(i, k):
        return tuple(round(value, 9) + 0.0 for value in place(i / columns, k / rows))

    return [list(dict.fromkeys([corner(i, k), corner(i + 1, k), corner(i + 1, k + 1),
                                corner(i, k + 1)])) for i in range(columns) for k in range(rows)]


def turned(profile, sides=24):
    """The surface that a list of (radius, z) sweeps about z."""
    def place(u, v):
        radius, z = profile[round(v * (len(profile) - 1))]
        return radius * cos(2 * pi * u), radius * sin(2 * pi * u), z

    return grid(place, sides, len(profile) - 1)


def ball(radius, share=1, rings=12):
    """From the south pole, over that share of the way to the north pole."""
    angles = [pi * share * i / rings for i in range(rings + 1)]
    return turned([(radius * sin(angle), -radius * cos(angle)) for angle in angles])


def ring(radius, tube, share=1):
    """It passes through the origin."""
    def place(u, v):
        out, angle = radius + tube * cos(2 * pi * v), 2 * pi * share * (u - 0.5)
        return out * cos(angle) - radius, out * sin(angle), tube * sin(2 * pi * v)

    return grid(place, 32, 12)


def mix(a, b, share):
    return tuple(start + share * (end - start) for start, end in zip(a, b))


def divided(quad, count):
    a, b, c, d = quad
    return grid(lambda u, v: mix(mix(a, b, u), mix(d, c, u), v), count, count)


def cut(mesh):
    return [[face[0], face[i - 1], face[i]] for face in mesh for i in range(2, len(face))]


def reverse(mesh):
    return [face[::-1] for face in mesh]


def some(mesh, share):
    return random.Random(1).sample(mesh, round(share * len(mesh)))


def flip_some(mesh, share):
    chosen = some(mesh, share)
    return [face[::-1] if face in chosen else face for face in mesh]


def shrink(mesh, share):
    return [[mix(point, [sum(axis) / len(face) for axis in zip(*face)], share) for point in face]
            for face in mesh]


def tilt(mesh):
    """About the origin, so that nothing lies along an axis."""
    return [[(0.36 * x + 0.48 * y - 0.8 * z, -0.8 * x + 0.6 * y, 0.48 * x + 0.64 * y + 0.6 * z)
             for x, y, z in face] for face in mesh]


def volume(mesh):
    """By the divergence theorem, for a sound mesh."""
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2])
               for a, b, c in cut(mesh) for i in range(3)) / 6


def write(cli, mesh, cube_at=(0, 0, 0)):
    """An assembly of the mesh, "a", and a cube of 2 mm, "c"."""
    numbers = iter(range(sum(map(len, mesh))))
    cli.write("a.obj", obj([point for face in mesh for point in face],
                           [[next(numbers) for _ in face] for face in mesh]))
    return assembly(cli, '<part name="a" role="fixed"><mesh file="a.obj" unit="mm"/></part>',
                    '<part name="c" at="%g %g %g"><box size="2 2 2"/></part>' % cube_at)


def state(cli, mesh, cube_at=(0, 0, 0)):
    return write(cli, mesh, cube_at)("clearance", "a", "c")["state"]


def check_volume(cli, mesh, expected, rel=1e-5):
    assert write(cli, mesh)("mass", "a")["volume"] == approx(expected, rel=rel)
    assert cli.json("info", "a.obj")["volume"] == approx(expected, rel=rel)


def test_two_sided(faults):
    answer = faults.json("mass", "two-sided.xml", "a")

    assert faults.json("check", "two-sided.xml", code=1)["pairs"] == [["a", "b"]]
    assert answer["mass"] == approx(1)
    assert answer["centre"] == approx([25, 50, 75])
    assert not answer["estimated"]


def test_sheets(faults):
    """Three tilted squares of 7,200 faces each, 1 mm apart."""
    up = (0, -sin(0.6), cos(0.6))
    faces = cut(face for lift in range(3) for face in grid(
        lambda u, v, lift=lift: (200 * u - 100, (200 * v - 100) * up[2] + lift * up[1],
                                 (100 - 200 * v) * up[1] + lift * up[2]), 60, 60))
    faults.write("sheets.stl", binary_stl([point for face in faces for point in face],
                                          [range(i, i + 3) for i in range(0, 3 * len(faces), 3)]))
    answer = faults.json("clearance", "sheets.xml", "s", "c")

    assert len(faces) == 21600
    assert answer["state"] == "clear"
    assert answer["distance"] == approx(25.452, abs=1e-3)


def test_bin(faults):
    answer = faults.json("clearance", "bin.xml", "bin", "c")

    assert (answer["state"], answer["distance"]) == ("clear", approx(95))


WINDINGS = {
    "plain": lambda mesh: mesh,
    "inside-out": reverse,
    "two-sided": lambda mesh: cut(mesh) + reverse(cut(mesh)),
    "two-sided-polygons": lambda mesh: mesh + reverse(mesh),
    "some-two-sided": lambda mesh: mesh + reverse(some(mesh, 0.4)),
    "each-two-sided": lambda mesh: [side for face in mesh for side in (face, face[::-1])],
    "shuffled": lambda mesh: some(cut(mesh), 1),
    "repeated": lambda mesh: mesh * 3,
    "some-repeated": lambda mesh: cut(mesh) + some(cut(mesh), 0.3),
    "some-flipped": lambda mesh: flip_some(cut(mesh), 0.2),
    "half-flipped": lambda mesh: flip_some(cut(mesh), 0.5),
}

# The mesh, a place inside it, and one within its bounds that is outside.
SOLIDS = {
    "box": (tilt(box(100, 60, 40)), (0, 0, 0), (40, 40, 40)),
    "ring": (ring(60, 20), (0, 0, 0), (-60, 0, 0)),
    "hollow": (box(100, 100, 100) + reverse(box(60, 60, 60)), (40, 0, 0), (0, 0, 0)),
    "island": (ball(90) + reverse(ball(60)) + box(20, 20, 20), (0, 0, 0), (35, 0, 0)),
    "shared-face": (tilt(box(40, 40, 40) + box(60, 40, 40, (20, -20, -20))), (0, 0, 0),
                    (30, 20, -10)),
    "shared-edge": (box(40, 40, 40) + box(40, 40, 40, (20, 20, -20)), (40, 40, 0), (40, 0, 0)),
}


@pytest.mark.parametrize("solid", SOLIDS)
@pytest.mark.parametrize("winding", WINDINGS)
def test_winding_does_not_matter(cli, solid, winding):
    plain, inside, outside = SOLIDS[solid]
    mesh = WINDINGS[winding](plain)

    assert state(cli, mesh, inside) == "colliding"
    assert state(cli, mesh, outside) == "clear"
    check_volume(cli, mesh, volume(plain))
    assert cli.json("info", "a.obj")["closed"]


@pytest.mark.parametrize("winding", ["plain", "shuffled"])
def test_a_void_between_solids_stays_empty(cli, winding):
    corners = [(x, y, z) for x in (-30, -10, 10) for y in (-30, -10, 10) for z in (-30, -10, 10)]
    mesh = WINDINGS[winding]([face for at in corners if at != (-10, -10, -10)
                              for face in box(20, 20, 20, at)])

    assert state(cli, mesh) == "clear"
    assert state(cli, mesh, (20, 0, 0)) == "colliding"
    check_volume(cli, mesh, 26 * 20 ** 3)


CUBE = box(100, 100, 100)
FINE = cut(face for side in CUBE for face in divided(side, 10))
UNEVEN = [face for count, side in enumerate(CUBE, 2) for face in divided(side, count)]
PAIR = cut(CUBE + box(100, 100, 100, (50, -50, -50)))

# The mesh, and its volume.
TORN = {
    **{f"box-less-{i}": (cut(CUBE)[:i] + cut(CUBE)[i + 1:], 1e6) for i in (0, 5, 11)},
    "box-less-two": (cut(CUBE)[1:-1], 1e6),
    "box-less-two-at-an-edge": ([face for face in cut(CUBE)
                                 if not {(50, 50, -50), (50, 50, 50)} <= set(face)], 1e6),
    "plate-less-one": (cut(box(100, 100, 6))[:-1], 6e4),
    "two-sided-less-one": (cut(CUBE)[1:] + reverse(cut(CUBE)[1:]), 1e6),
    "flipped-less-one": (flip_some(cut(CUBE)[1:], 0.4), 1e6),
    "pair-less-two": (PAIR[1:-1], 2e6),
    "riddled": (some(FINE, 0.9), 1e6),
    "t-junctions": (tilt(UNEVEN), 1e6),
    "cracked": (shrink(FINE, 0.002), 1e6),
    "cracked-t-junctions": (tilt(flip_some(shrink(UNEVEN, 0.004), 0.3)), 1e6),
    "loose-sides": (shrink(CUBE, 0.003), 1e6),
    "uneven-seams": (turned([(0, -50), (50, -50)], 20) + turned([(50, -50), (50, 50)], 48)
                     + turned([(50, 50), (0, 50)], 31), pi * 25e4),
    "small-cap": (ball(50, 0.9), volume(ball(50))),
    "open-boss": (turned([(0, -50), (50, -50), (50, 50), (5, 50), (5, 60)]),
                  volume(turned([(0, -50), (50, -50), (50, 50), (0, 50)]))),
    "bore-less-its-floor": (turned([(0, -50), (50, -50), (50, 50), (15, 50), (15, 30)]),
                            volume(turned([(0, -50), (50, -50), (50, 50), (15, 50), (15, 30),
                                           (0, 30)]))),
    "plate-less-one-on-each-side": ([face for i, face in enumerate(cut(box(100, 100, 6)))
                                     if i not in (8, 10)], 6e4),
    "halves": (ball(50, 0.55) + [[(x, -y, -z) for x, y, z in face] for face in ball(49, 0.5)],
               (volume(ball(50, rings=24)) + volume(ball(49, rings=24))) / 2),
    "plugged-tube": (turned([(20, -50), (20, 50)]) + box(50, 50, 10, (-25, -25, 45))
                     + box(50, 50, 10, (-25, -25, -55)),
                     5e4 + volume(turned([(0, -45), (20, -45), (20, 45), (0, 45)]))),
    "finned": (CUBE + [[(50, 50, -50), (90, 90, -50), (90, 90, 50), (50, 50, 50)]], 1e6),
}


@pytest.mark.parametrize("name", TORN)
def test_a_torn_solid_keeps_its_inside(cli, name):
    mesh, expected = TORN[name]

    assert state(cli, mesh) == "colliding"
    check_volume(cli, mesh, expected, rel=0.01)


def prism(sides, height):
    top = [(50 * cos(2 * pi * i / sides), 50 * sin(2 * pi * i / sides), height / 2)
           for i in range(sides)]
    bottom = [(x, y, -z) for x, y, z in top]
    return [top, bottom[::-1]] + [[bottom[i - 1], bottom[i], top[i], top[i - 1]]
                                  for i in range(sides)]


COARSE = {"cube": CUBE, "bar": box(20, 20, 600), "plate": box(200, 100, 6),
          "wedge": prism(3, 100), "pentagon": prism(5, 60)}


@pytest.mark.parametrize("name", COARSE)
def test_a_coarse_solid_may_lack_any_three_triangles(cli, name):
    """Unless they make a whole side. Each case is a part, with a cube of its own inside it."""
    sides = [cut([side]) for side in tilt(COARSE[name])]
    faces = [face for side in sides for face in side]
    cases = [lost for lost in combinations(faces, 3)
             if not any(all(face in lost for face in side) for side in sides)]
    parts = []
    for i, lost in enumerate(cases):
        points = [point for face in faces if face not in lost for point in face]
        cli.write(f"{i}.obj", obj(points, [range(k, k + 3) for k in range(0, len(points), 3)]))
        parts += [f'<part name="a{i}" at="{700 * i} 0 0"><mesh file="{i}.obj" unit="mm"/></part>',
                  f'<part name="c{i}" at="{700 * i} 0 0"><box size="2 2 2"/></part>']

    assert len(assembly(cli, *parts)("check", code=1)["pairs"]) == len(cases)


def test_a_solid_with_flipped_faces_is_no_cavity(cli):
    check_volume(cli, CUBE + flip_some(cut(box(60, 60, 60)), 0.2), 1e6)


def test_a_torn_solid_keeps_its_cavity(cli):
    mesh = cut(CUBE)[1:] + reverse(cut(box(60, 60, 60)))[:-1]

    assert state(cli, mesh) == "clear"
    assert state(cli, mesh, (40, 0, 0)) == "colliding"
    check_volume(cli, mesh, 1e6 - 60 ** 3)


BOTTLE = [(0, -50), (50, -50), (50, 50), (20, 80), (20, 120)]

OPEN = {
    "bin": tilt(CUBE[:5]),
    "deep-bin": box(30, 30, 600)[:5],
    "two-sided-bin": CUBE[:5] + reverse(CUBE[:5]),
    "cracked-bin": shrink(CUBE[:5], 0.002),
    "divided-bin": CUBE[:5] + box(100, 100, 100, (50, -50, -50))[1:5],
    "nested-bins": CUBE[:5] + box(90, 90, 90)[:5],
    "bin-under-a-shelf": CUBE[:5] + box(200, 200, 5, (-100, -100, 70)),
    "tray": box(300, 200, 20)[:5],
    "channel": CUBE[:2] + CUBE[4:5],
    "tube": turned([(10, -400), (10, 400)]),
    "slit-tube": turned([(20, -200), (20, 200)])[1:],
    "hose": ring(100, 10, 0.75),
    "cup": turned([(0, -40), (30, -40), (40, 40)]),
    "lipped-cup": turned([(0, -40), (40, -40), (40, 40), (35, 40)]),
    "jar": turned([(0, -40), (40, -40), (40, 40), (29, 40)]),
    "bottle": turned(BOTTLE),
    "inside-out-bottle": reverse(tilt(turned(BOTTLE, 8))),
    "torn-bottle": cut(turned(BOTTLE))[1:],
    "lipped-bin": turned([(0, -40), (70, -40), (70, 40), (55, 40)], 4),
    "torn-bin": cut(CUBE[:5])[1:],
    "flanged-cup": turned([(0, -40), (30, -40), (30, 40), (60, 40)]),
    "funnel": turned([(5, -80), (5, -30), (60, 40)]),
    "bowl": ball(50, 0.6),
    "layers": [face for z in (-9, -6, -3, 3, 6) for face in box(200, 200, 0, (-100, -100, z))[:5:4]
               if len(set(face)) == 4],
}


@pytest.mark.parametrize("name", OPEN)
def test_what_is_open_on_purpose_has_no_inside(cli, name):
    assert state(cli, OPEN[name]) == "clear"
    assert not cli.json("info", "a.obj")["closed"]


def test_warped_polygons_with_two_sides(cli):
    twisted = [[(x * cos(z / 40) - y * sin(z / 40), x * sin(z / 40) + y * cos(z / 40), z)
                for x, y, z in face] for face in ball(50)]
    mesh = WINDINGS["each-two-sided"](twisted)

    assert state(cli, mesh) == "colliding"
    check_volume(cli, mesh, (volume(twisted) - volume(reverse(twisted))) / 2, rel=0.04)


def test_the_pieces_of_a_bin_leave_it_open(faults):
    pieces = faults.json("bounds", "bin.stl", "--pieces", 8)["polytopes"]

    assert all(any(plane[3] > 90 for plane in piece["planes"]) for piece in pieces)


def test_a_two_sided_solid_sweeps_its_inside(cli):
    write(cli, CUBE + reverse(CUBE))
    robot = assembly(cli, '<part name="base" role="fixed"/>',
                     '<part name="a"><mesh file="a.obj" unit="mm"/></part>',
                     '<joint name="j" type="prismatic" parent="base" child="a" limits="0 50"/>')
    cli.write("motion.csv", "j\n0\n20\n")

    assert robot("swept", "--poses", "motion.csv", "--cell", 5)["volume"] == approx(1.2e6, rel=0.01)


# The mesh, and the volume of its union.
OVERLAPPING = {
    "shifted": (CUBE + box(100, 100, 100, (-40, -50, -50)), 1.1e6),
    "cross": (tilt(box(300, 20, 20) + box(20, 300, 20) + box(20, 20, 300)), 344e3),
    "at-a-corner": (CUBE + box(50, 50, 200, (-50, -50, -50)), 1.25e6),
    "on-an-edge": (CUBE + box(200, 50, 100, (-50, -50, -50)), 1.5e6),
    "on-a-face": (CUBE + box(100, 100, 150, (-50, -50, -50)), 1.5e6),
    "branching": (CUBE + [[(x + z + 50, y, z) for x, y, z in face] for face in CUBE], 1.5e6),
    "buried": (CUBE + box(20, 20, 20), 1e6),
    "one-inside-out": (CUBE + reverse(box(20, 20, 200)), 1.04e6),
    "through-a-cavity": (CUBE + reverse(box(60, 60, 60)) + box(20, 20, 200), 848e3),
    "two-cavities": (CUBE + reverse(box(60, 20, 20) + box(20, 60, 20)), 960e3),
}


@pytest.mark.parametrize("name", OVERLAPPING)
@pytest.mark.parametrize("winding", ["plain", "inside-out", "repeated", "shuffled"])
def test_shells_that_overlap_count_once(cli, name, winding):
    mesh, expected = OVERLAPPING[name]

    check_volume(cli, WINDINGS[winding](mesh), expected, rel=0.002)
