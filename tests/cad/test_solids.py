"""Features against theory, and against sampling."""

import math
import random
import struct
from collections import Counter

import pytest

from support.moments import arc, box, cylinder, prism, rectangle, turned

ELL = [(0, 0), (30, 0), (30, 5), (5, 5), (5, 20), (0, 20)]
ROUNDED = [point for x, y, start in [(8, 3, 0), (-8, 3, 90), (-8, -3, 180), (8, -3, 270)]
           for point in arc(x, y, 2, start, start + 90)]


def upright(matter):
    """A prism along z, stood up so that its outline lies in x and z."""
    return matter.mapped(lambda x, y, z: (x, z, y))


def spell(outline):
    return " ".join(f"{x},{y}" for x, y in outline)


SOLIDS = {
    "box": ("--size 30,20,10", box(30, 20, 10)),
    "cylinder": ("--size 7,30", cylinder(7, -15, 15)),
    "sphere": ("--size 9", turned(arc(0, 0, 9, -90, 90))),
    "capsule": ("--size 4,10", turned(arc(0, -5, 4, -90, 0) + arc(0, 5, 4, 0, 90))),
    "cone": ("--size 10,4,24", turned([(0, -12), (10, -12), (4, 12), (0, 12)])),
    "cone ": ("--size 10,0,24", turned([(0, -12), (10, -12), (0, 12)])),
    "torus": ("--size 12,3", turned(arc(12, 0, 3, 0, 360)[:-1])),
    "wedge": ("--size 30,20,10", upright(prism([(-15, -5), (15, -5), (-15, 5)], -10, 10))),
    "extrusion": (["--size", 8, "--outline", spell(ELL)], prism(ELL, -4, 4)),
    "extrusion ": (["--size", 8, "--outline", spell(ELL[::-1] + ELL[-1:])], prism(ELL, -4, 4)),
    "revolution": (["--outline", spell(ELL)], turned(ELL)),
    "revolution ": (["--size", 100, "--outline", spell(ELL)], turned(ELL, 100)),
}

# What each takes from the plate, seen from its mouth at 7, 3, 5.
CUTS = {
    "hole --size 8": cylinder(4, -10, 0),
    "hole --size 8,6": cylinder(4, -6, 0),
    "hole --screw M5": cylinder(2.75, -10, 0),
    "hole --screw m6-tap --depth 7": cylinder(2.5, -7, 0),
    "counterbore --size 5,9,4": cylinder(2.5, -10, -4) + cylinder(4.5, -4, 0),
    "counterbore --screw M5 --depth 8": cylinder(2.75, -8, -5.4) + cylinder(5, -5.4, 0),
    "countersink --size 5,11": turned([(0, -10), (2.5, -10), (2.5, -3), (5.5, 0), (0, 0)]),
    "countersink --size 4,8,60,9": turned([(0, -9), (2, -9), (2, -2 * math.sqrt(3)), (4, 0),
                                           (0, 0)]),
    "pocket --size 20,10,4": prism(rectangle(-10, 10, -5, 5), -4, 0),
    "pocket --size 20,10,4,2": prism(ROUNDED, -4, 0),
    "pocket --size 20,10,4,5": prism(arc(5, 0, 5, -90, 90) + arc(-5, 0, 5, 90, 270), -4, 0),
    "step --size 6,4": prism(rectangle(-6, 23, -23, 17), -4, 0),
    "open-slot --size 6,4": prism(rectangle(-37, 23, -3, 3), -4, 0),
    "blind-slot --size 6,4": prism([(23, -3), (23, 3), *arc(0, 0, 3, 90, 270)], -4, 0),
    "hole --size 4 --row 2,9,2,-8": sum((cylinder(2, -10, 0).moved(x, y, 0) for x,
                                         y in [(9, 0), (0, -8), (9, -8)]), cylinder(2, -10, 0)),
    "hole --size 4 --circle 3,20": sum((cylinder(2, -10, 0).moved(-5, y * math.sqrt(75), 0)
                                        for y in (-1, 1)), cylinder(2, -10, 0).moved(10, 0, 0)),
}


def words(options):
    return options.split() if isinstance(options, str) else options


@pytest.mark.parametrize("kind", SOLIDS)
def test_a_primitive_agrees_with_theory_as_a_solid_and_as_a_void(shop, kind):
    options, matter = SOLIDS[kind]
    placed = matter.mapped(lambda x, y, z: (3 + x, 4 - z, 5 + y))
    feature = ["--add", kind.strip(), *words(options), "--at", "3,4,5", "--rotate", "90,0,0"]

    shop("shape", "alone", *feature)
    shop("shape", "hollow", "--add", "box", "--size", "80,80,80")
    shop("shape", "hollow", *feature, "--void")

    placed.check(shop("mass", "alone"))
    (box(80, 80, 80) - placed).check(shop("mass", "hollow"), 1e-6)


@pytest.mark.parametrize("cut", CUTS)
def test_a_cut_of_the_library_agrees_with_theory(plate, cut):
    plate("shape", "plate", "--add", *cut.split(), "--at", "7,3,5")
    (box(60, 40, 10) - CUTS[cut].moved(7, 3, 5)).check(plate("mass"), 1e-6)


def test_a_chamfer_and_a_fillet_take_the_nearest_edge(plate):
    plate("shape", "plate", "--add", "chamfer", "--size", 3, "--at", "31,2,6")
    plate("shape", "plate", "--add", "fillet", "--size", 4, "--at", "-30,0,-5")

    section = [(30, -5), (30, 2), (27, 5), (-30, 5), *arc(-26, -1, 4, 180, 270)]
    upright(prism(section, -20, 20)).check(plate("mass"), 1e-6)


def test_fillets_take_the_edges_along_an_axis_and_fill_a_corner(shop):
    shop("shape", "ell", "--add", "extrusion", "--size", 8, "--outline", spell(ELL))
    shop("shape", "ell", "--add", "fillet", "--size", 2, "--edges", "z")

    corners = [(2, 2, 180, 270), (28, 2, 270, 360), (28, 3, 0, 90), (7, 7, 270, 180),
               (3, 18, 0, 90), (2, 18, 90, 180)]
    prism([point for x, y, *turn in corners for point in arc(x, y, 2, *turn)], -4,
          4).check(shop("mass"), 1e-5)


def test_a_chamfer_takes_the_edges_of_a_face(shop):
    shop("shape", "bush", "--add", "cylinder", "--size", "10,20")
    shop("shape", "bush", "--add", "hole", "--size", 8)
    shop("shape", "bush", "--add", "chamfer", "--size", 1, "--edges", "face", "--at", "7,0,10")

    turned([(4, -10), (10, -10), (10, 9), (9, 10), (5, 10), (4, 9)]).check(shop("mass"), 1e-6)


def test_a_scaled_part_keeps_its_exact_mass(plate):
    plate("shape", "plate", "--add", "hole", "--size", 8, "--at", "7,3,5")
    plate("place", "plate", "--scale", "2,-1,0.5")

    matter = box(60, 40, 10) - cylinder(4, -5, 5).moved(7, 3, 0)
    matter.mapped(lambda x, y, z: (2 * x, -y, z / 2)).check(plate("mass"), 1e-6)


def test_a_void_cuts_only_what_comes_before_it(plate):
    plate("shape", "plate", "--add", "hole", "--size", 12)
    plate("shape", "plate", "--add", "cylinder", "--size", "8,30")
    boss = cylinder(8, -15, -5) + cylinder(8, 5, 15)

    (box(60, 40, 10) + boss).check(plate("mass"), 1e-6)
    plate("shape", "plate", "--edit", 2, "--move-to", 3)
    (box(60, 40, 10) + boss - cylinder(6, -15, 15)).check(plate("mass"), 1e-6)
    plate("shape", "plate", "--edit", 2, "--off")
    (box(60, 40, 10) - cylinder(6, -5, 5)).check(plate("mass"), 1e-6)
    plate("shape", "plate", "--edit", 3, "--off")
    box(60, 40, 10).check(plate("mass"), 1e-9)


INSIDE = {
    "box": lambda x, y, z, a, b, c: abs(x) < a / 2 and abs(y) < b / 2 and abs(z) < c / 2,
    "wedge": lambda x, y, z, a, b, c: INSIDE["box"](x, y, z, a, b, c) and x / a + z / c < 0,
    "cylinder": lambda x, y, z, r, h: math.hypot(x, y) < r and abs(z) < h / 2,
    "sphere": lambda x, y, z, r: math.hypot(x, y, z) < r,
    "cone": lambda x, y, z, a, b, h: abs(z) < h / 2 and math.hypot(x, y) < a
    + (b - a) * (z / h + 0.5),
    "torus": lambda x, y, z, ring, tube: math.hypot(math.hypot(x, y) - ring, z) < tube,
    "hole": lambda x, y, z, d: math.hypot(x, y) < d / 2,
    "pocket": lambda x, y, z, a, b, depth: abs(x) < a / 2 and abs(y) < b / 2 and -depth < z < 0,
}
SIZES = {"box": [(6, 24)] * 3, "wedge": [(8, 24)] * 3, "cylinder": [(3, 10), (8, 30)],
         "sphere": [(4, 12)],
         "cone": [(5, 12), (0, 4), (8, 24)], "torus": [(8, 12), (2, 5)], "hole": [(3, 10)],
         "pocket": [(5, 16)] * 3}


def draw_features(draw, is_square):
    """Square ones stand on whole millimetres, so that their faces often coincide or touch."""
    number = draw.randint if is_square else lambda *span: round(draw.uniform(*span), 3)
    features = [("box", [30, 30, 30], [0, 0, 0], [0, 0, 0], False)]

    for kind in draw.choices(list(SIZES), k=8):
        turn = [90 * draw.randrange(4) if is_square else number(-180, 180) for _ in range(3)]
        features.append((kind, [number(*span) for span in SIZES[kind]],
                         [number(-15, 15) for _ in range(3)], turn,
                         kind in ("hole", "pocket") or draw.random() < 0.5))
    return features


def last_holding(features, point):
    for index, (kind, size, at, turn, _) in reversed(list(enumerate(features))):
        x, y, z = (a - b for a, b in zip(point, at))
        (cx, sx), (cy, sy), (cz, sz) = ((math.cos(a), math.sin(a)) for a in map(math.radians, turn))
        x, y = cz * x + sz * y, cz * y - sz * x
        z, x = cy * z + sy * x, cy * x - sy * z
        if INSIDE[kind](x, cx * y + sx * z, cx * z - sx * y, *size):
            return index
    return None


def sample(features, count=8000):
    """Each solid has what is left of it counted, in a cube around it. The points are a lattice of
    irrational steps, whose error falls faster than that of chance."""
    steps = [1.2207440846057596 ** -power for power in (1, 2, 3)]
    volume = 0

    for index, (kind, size, at, _, is_void) in enumerate(features):
        side = {"box": math.hypot(*size), "wedge": math.hypot(*size),
                "torus": 2 * sum(size)}.get(kind, math.hypot(2 * size[0], *size[1:]))
        side = side if index else 30
        points = ([middle + side * ((0.5 + i * step) % 1 - 0.5) for middle, step in zip(at, steps)]
                  for i in range(0 if is_void else count))
        volume += side ** 3 * sum(last_holding(features, point) == index
                                  for point in points) / count
    return volume


def write_features(shop, features):
    names = {"cylinder": "radius length", "sphere": "radius",
             "cone": "bottom-radius top-radius length",
             "torus": "ring-radius tube-radius", "hole": "diameter", "pocket": "length width depth"}

    def element(kind, size, at, turn, is_void):
        sizes = dict(zip(names[kind].split(), size)) if kind in names else {"size": size}
        values = {**sizes, "at": at, "rotate": turn, "void": str(is_void).lower()}
        texts = {key: " ".join(map(str, value)) if isinstance(value, list) else value
                 for key, value in values.items()}
        return f"<{kind} " + " ".join(f'{key}="{text}"' for key, text in texts.items()) + "/>"

    shop.path.write_text('<assembly version="1"><part name="lump">'
                         + "".join(element(*each) for each in features) + "</part></assembly>")


def read_stl(path):
    return [(values[3:6], values[6:9], values[9:12])
            for values in struct.iter_unpack("<12fH", path.read_bytes()[84:])]


def enclosed(triangles):
    return sum(a[k] * (b[k - 2] * c[k - 1] - b[k - 1] * c[k - 2]) for a, b, c in triangles
               for k in range(3)) / 6


@pytest.mark.parametrize("seed", range(12))
def test_a_random_list_gives_a_closed_mesh_with_the_sampled_volume(shop, seed):
    features = draw_features(random.Random(seed), is_square=seed % 2 == 1)
    write_features(shop, features)
    shop("convert", "lump.stl")

    triangles = read_stl(shop.cli.folder / "lump.stl")
    edges = Counter((corners[k - 1], corners[k]) for corners in triangles for k in range(3))

    assert all(edges[b, a] == count for (a, b), count in edges.items())
    assert enclosed(triangles) == pytest.approx(sample(features), rel=0.015)
    assert shop("mass")["volume"] == pytest.approx(enclosed(triangles), rel=1e-3)


def test_cuts_and_blends_stay_on_their_faces_and_edges(plate):
    plate("shape", "plate", "--add", "hole", "--size", "8,4", "--at", "-9,0,5")
    plate("shape", "plate", "--add", "chamfer", "--size", 1, "--at", "-4,0,5")
    plate("shape", "plate", "--add", "chamfer", "--size", 3, "--at", "28,2,5")
    plate("shape", "plate", "--edit", 1, "--size", "200,40,30")

    block = upright(prism([(-100, -15), (100, -15), (100, 12), (97, 15), (-100, 15)], -20, 20))
    hole = turned([(0, 11), (4, 11), (4, 14), (5, 15), (0, 15)]).moved(-9, 0, 0)
    (block - hole).check(plate("mass"), 1e-6)


def test_a_chamfer_stays_on_the_rim_of_a_cylinder(shop):
    shop("dimension", "r=5")
    shop("shape", "disc", "--add", "cylinder", "--size", "r,2*r")
    shop("shape", "disc", "--add", "chamfer", "--size", 1, "--at", "3,4,5")
    shop("shape", "disc", "--add", "hole", "--size", "2,3")
    shop("dimension", "r=20")

    turned([(0, -20), (20, -20), (20, 19), (19, 20), (1, 20), (1, 17), (0, 17)]).check(shop("mass"),
                                                                                       1e-6)


def test_two_boxes_make_a_bracket_whose_foot_takes_a_cut(shop):
    shop("shape", "ell", "--add", "box", "--size", "60,40,5", "--at", "30,0,2.5")
    shop("shape", "ell", "--add", "box", "--size", "5,40,50", "--at", "2.5,0,25")
    assert shop("mass")["volume"] == pytest.approx(21000, rel=5e-4)

    shop("shape", "ell", "--add", "pocket", "--size", "10,10,2")
    assert shop("mass")["volume"] == pytest.approx(20800)
