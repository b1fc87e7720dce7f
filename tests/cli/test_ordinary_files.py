"""Part files as other programs really write them."""

import json
import random
import re
import struct
from math import cos, pi, sin

import pytest
from pytest import approx

from support import meshes
from support.meshes import spaced

BRICK = {"triangles": 12, "min": [0, 0, 0], "max": [1, 2, 3], "area": 22, "volume": 6,
         "closed": True}
BINARY = meshes.binary_stl()
TEXT = meshes.text_stl()
OBJ = meshes.obj()
DAE = meshes.dae()


def check(info, wanted):
    assert info == {**info, **{key: approx(value, abs=1e-6) for key, value in wanted.items()}}


def counted(count, header=b"brick"):
    return struct.pack("<80sI", header, count) + BINARY[84:]


def with_corners(form):
    return re.sub(rb"(?m)^f .*", lambda face: re.sub(rb"\d+", form, face[0]), OBJ)


def dae_with(primitive, points=meshes.POINTS):
    return re.sub(rb"(?s)<triangles.*</triangles>", primitive.encode(), meshes.dae(points))


def dae_with_normals(numbers, count, index):
    source = (f'<source id="n"><float_array id="m" count="{len(numbers.split())}">{numbers}'
              f'</float_array><technique_common><accessor source="#m" count="{count}" stride="3">'
              '<param name="X" type="float"/><param name="Y" type="float"/>'
              '<param name="Z" type="float"/></accessor></technique_common></source><vertices')
    corners = spaced(f"{index} {vertex}" for vertex in meshes.flat(meshes.FACES))
    return dae_with('<triangles count="12"><input semantic="NORMAL" source="#n" offset="0"/>'
                    f'<input semantic="VERTEX" source="#vertices" offset="1"/><p>{corners}</p>'
                    "</triangles>").replace(b"<vertices", source.encode())


def dae_lists(element, lists):
    return dae_with(f'<{element} count="{len(lists)}">{VERTEX}'
                    + "".join(f"<p>{spaced(each)}</p>" for each in lists) + f"</{element}>")


def vrml(fields="", appearance=""):
    return (f"#VRML V2.0 utf8\nShape {{ {appearance} geometry IndexedFaceSet {{ {fields}\n"
            f"coord Coordinate {{ point [{spaced(meshes.flat(meshes.POINTS))}] }}\n"
            f"coordIndex [{spaced(spaced([*quad, -1]) for quad in meshes.QUADS)}] }} }}")


VERTEX = '<input semantic="VERTEX" source="#vertices" offset="0"/>'

# Each is the brick, and is read without a word.
PLAIN = {
    "count-zero.stl": counted(0),
    "count-zero-padded.stl": counted(0) + bytes(340),
    "count-behind.stl": counted(5),
    "count-zero-signed.stl": counted(0) + b"END",
    "count-behind-line-end.stl": counted(5) + b"\n",
    "count-behind-coloured.stl": counted(5)[:84] + b"".join(
        BINARY[at:at + 48] + struct.pack("<H", at) for at in range(84, len(BINARY), 50)),
    "facet-in-name.stl": TEXT.replace(b"brick", b"facet normal test"),
    "line-end.stl": BINARY + b"\r\n",
    "padded.stl": BINARY + bytes(100),
    "signed.stl": BINARY + b"endsolid brick\n",
    "angled-header.stl": counted(12, b"<stl_binary>") + b"\n",
    "capitals.stl": TEXT.upper(),
    "two-words.stl": TEXT.replace(b"end", b"End "),
    "one-line.stl": TEXT.replace(b"\n", b" "),
    "nameless.stl": TEXT.replace(b" brick", b""),
    "awkward-name.stl": TEXT.replace(b"brick", b"my vertex facet \xe4"),
    "padded-name.stl": TEXT.replace(b"brick", b"brick" + bytes(80)),
    "mac.stl": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r"),
    "trailer.stl": TEXT + b"Made with Solid Modeller\n\x1a",
    "commas.stl": re.sub(rb"(\d)\b", rb"\1,0E+00", TEXT),
    "quads.stl": meshes.text_stl(faces=meshes.QUADS),
    **{f"normal-{number}.stl": TEXT.replace(b"normal 0 0 0", b"normal" + (b" " + word) * 3)
       for number, word in enumerate(b"nan -nan NaN 1.#QNAN -1.#IND00 1.#QNAN0e+000 nan(ind) "
                                     b"-nan(ind) inf -Infinity 1.#INF *****".split() + [b""])},
    "points.obj": meshes.obj([[{0: "-.0", 1: ".1e1", 2: "2.", 3: "+.3E+1"}[value]
                               for value in point] for point in meshes.POINTS]),
    "commas.obj": meshes.obj([[f"{value},00" for value in point] for point in meshes.POINTS]),
    "indented.obj": b"\xef\xbb\xbf" + OBJ.replace(b"\n", b" # note\r\n\t ").replace(b"v ", b"v\t"),
    "mac.obj": OBJ.replace(b"\n", b"\r"),
    "continued.obj": OBJ.replace(b" ", b" \\\r\n"),
    "no-line-end.obj": with_corners(rb"\g<0>//").rstrip(),
    "backwards.obj": with_corners(lambda index: b"%d" % (int(index[0]) - 9)),
    "faces-first.obj": meshes.obj(points=[]) + meshes.obj(faces=[]),
    "more-numbers.obj": meshes.obj([(*point, 1, 0.5, 0, 1) for point in meshes.POINTS]),
    "no-texture.obj": b"mtllib gone.mtl\nusemtl lost\n" + with_corners(rb"\g<0>/99"),
    "nan-normal.obj": b"vn nan -nan 1.#QNAN\nvt\n" + with_corners(rb"\g<0>/1/1"),
    "unused-nan.obj": OBJ + b"v nan nan nan\n",
    "weights.obj": meshes.obj([(2 * x, 2 * y, 2 * z, 2) for x, y, z in meshes.POINTS]),
    "empty-matrix.gltf": meshes.gltf(nodes=[{"mesh": 0, "matrix": []}]),
    "latin-1.dae": DAE.replace(b"<asset>", b"<asset><title>Tr\xe4ger</title>"),
    "extra.dae": DAE.replace(b"</COLLADA>", b'<extra><technique profile="x"><polygons><ph>'
                             b"<p>0 1 2</p></ph></polygons></technique></extra></COLLADA>"),
    "no-texture.dae": dae_lists("trifans", [[f"{corner} -1" for corner in quad]
                                            for quad in meshes.QUADS]).replace(
        b'offset="0"/>', b'offset="0"/><input semantic="TEXCOORD" source="#points" offset="1"/>'),
    "comment-first.dae": b"<!-- made -- by M\xfcller -->\n" + DAE,
    "doctype.dae": DAE.replace(b"<COLLADA", b"<!DOCTYPE COLLADA>\n<COLLADA"),
    "ampersand.dae": meshes.dae(asset="<title>Nuts & bolts</title>"),
    "utf-16.dae": DAE.decode().encode("utf-16"),
    "commas.dae": meshes.dae([[f"{value},0" for value in point] for point in meshes.POINTS]),
    "points.dae": meshes.dae([[{0: "-.0", 1: ".1e1", 2: "2.", 3: "+3"}[value] for value in point]
                              for point in meshes.POINTS]),
    "strips.dae": dae_lists("tristrips", [(a, b, d, c) for a, b, c, d in meshes.QUADS]),
    "fans.dae": dae_lists("trifans", meshes.QUADS),
    "count-zero.dae": DAE.replace(b'count="12"', b'count="0"'),
    "count-low.dae": dae_lists("polygons", meshes.QUADS).replace(b'count="6"', b'count="2"'),
    "many-lists.dae": dae_lists("triangles", meshes.FACES),
    "normals.dae": dae_with_normals("0 0 1", 1, 0),
    "texture.wrl": vrml("texCoord TextureCoordinate { point [0 nan 1] } texCoordIndex [7 8 9]"),
    "nan-normal.wrl": vrml("normal Normal { vector [%s] }" % ("-1.#IND00 1.#QNAN nan(ind) " * 8)),
    "lost-appearance.wrl": vrml(appearance="appearance USE Steel"),
    "switch.wrl": vrml().replace("Shape", "Switch { whichChoice 0 children Shape") + "}",
}

# Each is the brick, with a warning about something that cannot change it.
FLAWED = {
    "spare.stl": (BINARY + b"x" * 100, "100 bytes"),
    "stray-normal.obj": (with_corners(rb"\g<0>//4"), ":9: Ignored normals"),
    "free-form.obj": (OBJ + b"cstype bezier\nsurf 0 1 0 1 1 2 3 4\n", ":16: Skipped free-form"),
    "stray-normal.dae": (dae_with_normals("0 0 1", 1, 5), "Ignored the normals"),
    "few-normals.dae": (dae_with_normals("0 0 1", 9, 0), "Ignored the normals"),
    "word-normal.dae": (dae_with_normals("-1.#IND00 x 1", 1, 0), "Ignored the normals"),
    "dangling.dae": (meshes.dae(transform='<instance_geometry url="#gone"/>'), ":17: Skipped"),
    "few-normals.wrl": (vrml("normal Normal { vector [0 0 1] }"), ":2: Ignored normals"),
    "odd-normals.wrl": (vrml("normal Normal { vector [0 0 1 0] }"), ":2: Ignored normals"),
    "few-colours.wrl": (vrml("color Color { color [1 0 0] } colorPerVertex FALSE"), "colours"),
    "stray-colour.wrl": (vrml("color Color { color [1 0 0] } colorIndex [0 -1 4]"), "colours"),
    "material.wrl": (vrml(appearance="appearance Appearance { material Material "
                                     "{ diffuseColor 1 0 0 1 } }"), "Material"),
    "vendor.wrl": (vrml() + "\nShape { geometry Teapot {} }", ":5: Skipped the Teapot"),
    "nested.wrl": (vrml() + "\nLayer { children Shape { geometry Teapot {} } }", ":5: Skipped"),
}

# What is really cut off or wrong, and the cause.
REFUSED = {
    "whole-facets.stl": (BINARY[:-50], "cut off"),
    "count-zero.stl": (counted(0)[:-7], "cut off"),
    "count-behind.stl": (counted(5)[:-7], "cut off"),
    "used-nan.obj": (b"\nv 0 nan 0\n" + OBJ, ":2: A vertex needs three"),
    "between-facets.stl": (TEXT.upper().rpartition(b"ENDSOLID")[0], "cut off"),
    "second-solid.stl": (TEXT + b"solid next\n", "cut off"),
    "end-facet.stl": (TEXT.replace(b"end", b"end ").rpartition(b" facet")[0], "cut off"),
    "two-corners.stl": (TEXT.replace(b"vertex 0 0 0\n", b"", 1), ":6: A facet needs three"),
    "typo.stl": (TEXT.replace(b"facet normal", b"facte normal", 1), ":4: A vertex stands"),
    "entity.dae": (meshes.dae(asset="<title>&a;</title>").replace(
        b"<COLLADA", b'<!DOCTYPE COLLADA [<!ENTITY a "b">]><COLLADA'), "DTD"),
    "elsewhere.dae": (meshes.dae(transform='<instance_geometry url="b.dae#g"/>'), "another file"),
    "count-high.dae": (DAE.replace(b'count="12"', b'count="13"'), "index count"),
    "skew.dae": (meshes.dae(transform="<skew>45 0 1 0 1 0 0</skew>"), "<skew>"),
    "lax-and-cut.dae": (b"<!-- a -->" + DAE[:-30], "cut off"),
    "stray-hole.dae": (dae_with(f'<polygons count="1">{VERTEX}<ph><p>0 1 3</p><h>0 1 8</h></ph>'
                                "</polygons>"), "out of range"),
}


@pytest.mark.parametrize("name", PLAIN)
def test_the_brick(cli, name):
    cli.write(name, PLAIN[name])

    check(cli.json("info", name), BRICK)
    assert cli.run("info", name).stderr == ""


@pytest.mark.parametrize("name", FLAWED)
def test_a_flaw_does_not_cost_the_geometry(cli, name):
    content, warning = FLAWED[name]
    cli.write(name, content)

    check(cli.json("info", name), BRICK)
    assert warning in cli.run("info", name).stderr


@pytest.mark.parametrize("name", REFUSED)
def test_real_damage_is_refused(cli, name):
    content, cause = REFUSED[name]

    assert cause in cli.refusal("info", cli.write(name, content))


@pytest.mark.parametrize("name, wanted", [
    *((name, {"triangles": 4, "volume": 1000, "max": [10, 20, 30]}) for name in [
        "count-zero.stl", "upper-case.stl", "end-solid.stl", "comma-unit.dae", "bad-normals.wrl"]),
    ("leading-dot.obj", {"triangles": 4, "min": [0, 0, -0.1], "max": [0.1, 0.1, 0]}),
    ("quantised.gltf", {"triangles": 4, "volume": 0.001}),
    ("holes.dae", {"volume": 12000, "area": 4800, "closed": True}),
    ("unknown-geometry.wrl", {"triangles": 1}),
])
def test_small_cases(faults, name, wanted):
    check(faults.json("info", name), wanted)


def test_unknown_geometry_is_named_with_its_line(faults):
    assert ".wrl:2: Skipped the NurbsSurface" in faults.run("info", "unknown-geometry.wrl").stderr


def test_unknown_geometry_of_vrml_1(cli):
    cli.write("old.wrl", "#VRML V1.0 ascii\nSeparator { Cube {}\nTriangleStripSet {} Info {} }")

    assert re.findall(r":(\d+): Skipped the (\w+)", cli.run("info", "old.wrl").stderr) \
        == [("3", "TriangleStripSet")]


def test_a_unit_with_a_decimal_comma(faults):
    faults.json("new", "robot.xml")

    assert faults.json("add", "robot.xml", "comma-unit.dae", "--name", "part")["unit"] == approx(10)


@pytest.mark.parametrize("seed", range(8))
def test_a_plate_with_many_holes(cli, seed):
    """The holes run either way. With an even seed they line up, so that cuts pass corners."""
    chance = random.Random(seed)
    loops = [[(0, 0), (25, 0), (25, 2), (26, 0), (50, 0), (50, 50), (0, 50)]]
    area = 2500 - 1

    for x, y in ((10 * i + 5, 10 * k + 5) for i in range(5) for k in range(1, 5)):
        sides, radius, turn = ((chance.randint(3, 9), chance.uniform(1, 4.5), chance.random())
                               if seed % 2 else (4, 3, pi / 4 * (seed % 4) / 2))
        loops.append([(round(x + radius * cos(turn + 2 * pi * i / sides), 5),
                       round(y + radius * sin(turn + 2 * pi * i / sides), 5))
                      for i in range(sides)][::chance.choice([1, -1])])
        area -= sides * radius**2 * sin(2 * pi / sides) / 2

    numbers = iter(range(10**4))
    outline, *holes = (spaced(next(numbers) for _ in loop) for loop in loops)
    chance.shuffle(holes)
    points = [[(x, y, 7), (y, x, 7), (7, x, y), (x, 7, y)][seed // 2]
              for x, y in meshes.flat(loops)]
    cli.write("plate.dae", dae_with(
        f'<polygons count="1">{VERTEX}<ph><p>{outline}</p>'
        + "".join(f"<h>{hole}</h>" for hole in holes) + "</ph></polygons>", points))

    assert cli.json("info", "plate.dae")["area"] == approx(area, rel=1e-5)


def square(x, y, side):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


@pytest.mark.parametrize("turn", [0, pi / 2, 1])
@pytest.mark.parametrize("holes, area", [
    ([square(17, 5, 3)], 391),
    ([square(0, 0, 3), square(5, 17, 3), square(5, 5, 2)], 378),
    ([square(5, 5, 3), square(8, 6, 3), square(11, 9, 3)], 373),
    ([[(10, 0), (15, 10), (10, 20), (5, 10)], square(1, 1, 1), square(17, 1, 2)], 295),
], ids=["edge", "corner", "each-other", "right-across"])
def test_holes_that_touch(cli, holes, area, turn):
    loops = [square(0, 0, 20), *holes]
    numbers = iter(range(100))
    outline, *inner = (spaced(next(numbers) for _ in loop) for loop in loops)
    points = [(round(x * cos(turn) - y * sin(turn), 5), round(x * sin(turn) + y * cos(turn), 5), 0)
              for x, y in meshes.flat(loops)]
    cli.write("plate.dae", dae_with(
        f'<polygons count="1">{VERTEX}<ph><p>{outline}</p>'
        + "".join(f"<h>{hole}</h>" for hole in inner) + "</ph></polygons>", points))

    assert cli.json("info", "plate.dae")["area"] == approx(area, rel=1e-5)


@pytest.mark.parametrize("library, before, after", [
    ("paints.mtl", "mtllib C:\\work\\paints.mtl\nusemtl red\n", ""),
    ("paints.mtl", "mtllib /nowhere/paints.mtl\nusemtl red\n", ""),
    ("a:b.mtl", "mtllib a:b.mtl\nusemtl red\n", ""),
    ("paints.mtl", "mtllib paints.mtl\n", ""),
    ("paints.mtl", "mtllib paints.mtl\no a\n", "usemtl red\n"),
    ("paints.mtl", "", "mtllib paints.mtl\n"),
])
def test_obj_finds_its_colour(cli, robot, library, before, after):
    cli.write(library, "newmtl red\nKd 1 0 0\n")
    robot("add", cli.write("brick.obj", before + OBJ.decode() + after), "--name", "brick")
    robot("convert", "brick.wrl")

    assert "diffuseColor 1 0 0" in (cli.folder / "brick.wrl").read_text()


def test_a_buffer_with_a_colon_in_its_name(cli):
    document, data = meshes.gltf_parts(meshes.POINTS, meshes.FACES, None)
    document["buffers"][0]["uri"] = "a:b.bin"
    cli.write("a:b.bin", data)

    check(cli.json("info", cli.write("brick.gltf", json.dumps(document))), BRICK)


def test_obj_colours_and_names(cli, robot):
    cli.write("my paints.mtl", "newmtl Bright Red\n  Kd 1 .0 0\nNs x\n")
    cli.write("two.obj", b"mtllib my paints.mtl\no Left arm\nusemtl Bright Red\n" + OBJ
              + b"o Right arm\n" + with_corners(lambda index: b"%d" % (int(index[0]) + 8)).replace(
                  b"v ", b"v 1"))
    robot("add", "two.obj", "--name", "two")
    robot("convert", "two.wrl")

    assert [body["name"] for body in cli.json("info", "two.obj", "--bodies")["bodies"]] \
        == ["Left", "Right"]
    assert "1 0 0" in re.search(r"(?s)(diffuseColor|Color).{20}",
                                (cli.folder / "two.wrl").read_text())[0]


def test_thousands_or_decimals(faults):
    assert "“1,200” could be 1200 or 1.2" in faults.refusal("check", "wall.xml", "--poses",
                                                            "thousands.csv")


def test_radians(faults):
    """At 80° the arm is in the wall; at 1.4° it would be clear."""
    faults.write("degrees.csv", "shoulder,rail\n80,15\n")
    radians, degrees = (faults.run("check", "wall.xml", "--poses", name, code=1)
                        for name in ["radians.csv", "degrees.csv"])

    assert (radians.stdout, radians.stderr) == (degrees.stdout, "")


def test_an_empty_column_is_as_good_as_none(faults):
    faults.write("empty.csv", "shoulder,rail\n0,\n80,\n")

    assert faults.json("check", "wall.xml", "--poses", "empty.csv", code=1)["colliding"] == [1]
    assert "“rail” is empty" in faults.run("check", "wall.xml", "--poses", "empty.csv",
                                           code=1).stderr


def list_bodies(cli, name, content):
    answer = cli.json("info", cli.write(name, content), "--bodies")
    return [(body["name"], body["triangles"]) for body in answer["bodies"]]


@pytest.mark.parametrize("heads, bodies", [
    (["o Left arm", "o Right arm", "o Left leg"], [("Left", 1), ("Right", 2)]),
    (["o Left arm\nusemtl x", "o Right arm", "o Left leg\nusemtl y"], [("Left", 2), ("Right", 1)]),
    (["g a", "o a", "o c"], [("a", 2), ("c", 1)]),
    (["g a", "g b", "o a"], [("a", 1), ("b", 2)]),
    (["o defaultobject", "o b"], [("1", 1), ("b", 1)]),
    (["o a", "o", "g", "o b"], [("a", 3), ("b", 1)]),
])
def test_obj_bodies_keep_the_names_that_assemblies_know(cli, heads, bodies):
    text = "".join(f"{head}\nv {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -1 -2 -3\n"
                   for x, head in enumerate(heads))

    assert list_bodies(cli, "limbs.obj", text) == bodies


@pytest.mark.parametrize("name", ["<b>", "nodes[7]", "defaultobject"])
def test_a_made_up_name_is_none(cli, name):
    nodes = [{"mesh": 0, "name": name}, {"mesh": 0, "name": "a", "translation": [5, 0, 0]}]
    gltf = meshes.gltf(nodes=nodes, scenes=[{"nodes": [0, 1]}])
    dae = DAE.replace(b'<node id="node"', b'<node id="%s"' % name.replace("<", "&lt;").encode())

    assert list_bodies(cli, "two.gltf", gltf) == [("1", 12), ("a", 12)]
    assert list_bodies(cli, "one.dae", dae) == [("1", 12)]


def test_a_solid_without_an_end_goes_on(cli):
    first, second, third = (
        meshes.text_stl([(x + 5 * i, y, z) for x, y, z in meshes.POINTS]).replace(b"brick", name)
        for i, name in enumerate([b"a", b"b", b"c"]))

    assert list_bodies(cli, "open.stl", first.replace(b"endsolid a", b"") + second + third) \
        == [("a", 24), ("c", 12)]
    assert list_bodies(cli, "bare.stl", first + b"solid\n" + second) == [("a", 12), ("2", 12)]
