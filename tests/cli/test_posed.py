"""glTF and VRML out: the posed robot, with its hierarchy and colours."""

import base64
import json
import math
import re
import struct
from xml.sax.saxutils import quoteattr

import pytest

# The arm is turned from along x to along y. The robot fills -50 to 50, -100 to 400, -150 to 170.
ARM = """
  <part name="base" colour="#ff8000"><box size="100 200 300"/></part>
  <part name="arm" colour="#0000ff80"><box size="400 20 20" at="200 0 0"/></part>
  <part name="tip"/>
  <part name="wall" role="environment" at="900 0 0"><box size="10 10 10"/></part>
  <joint name="turn" type="revolute" parent="base" child="arm" at="0 0 160"/>
  <joint name="end" parent="arm" child="tip" at="400 0 0"/>
  <pose><set joint="turn" value="90"/></pose>"""

ODD_NAMES = ["1st", "a b", "a_b", "a_b_looks", "DEF", 'q"\\#{[.,\'', "рука", "-x"]


def export(cli, elements, name):
    cli.write("robot.xml", f'<assembly version="1">{elements}</assembly>')
    cli.json("convert", "robot.xml", name)
    return cli.folder / name


def chain(names):
    """Cubes of 2 mm, each 10 mm above the last."""
    names = [quoteattr(name) for name in names]
    return ("".join(f'<part name={name}><box size="2 2 2"/></part>' for name in names)
            + "".join(f'<joint name={child} parent={parent} child={child} at="0 0 10"/>'
                      for parent, child in zip(names, names[1:])))


def bounds_when_added(cli, path):
    """The box about the file's shapes, once it is a part again."""
    info = cli.json("info", path)
    low, high = ([1000 * value for value in info[end]] for end in ("min", "max"))
    if path.suffix == ".wrl":
        return low + high
    return [low[0], -high[2], low[1], high[0], -low[2], high[1]]


def split_glb(content):
    magic, version, length, text_length, kind = struct.unpack_from("<4sIII4s", content)
    assert (magic, version, length, kind) == (b"glTF", 2, len(content), b"JSON")
    assert text_length % 4 == length % 4 == 0

    rest = content[20 + text_length:]
    assert not rest or struct.unpack_from("<I4s", rest) == (len(rest) - 8, b"BIN\0")
    return json.loads(content[20:20 + text_length]), rest[8:]


def read_accessor(gltf, data, index):
    accessor = gltf["accessors"][index]
    view = gltf["bufferViews"][accessor["bufferView"]]
    layout = {(5126, "VEC3"): "<3f", (5125, "SCALAR"): "<I"}[accessor["componentType"],
                                                             accessor["type"]]
    rows = list(struct.iter_unpack(layout, data[view["byteOffset"]:][:view["byteLength"]]))

    assert view["byteOffset"] % 4 == 0 and len(rows) == accessor["count"] > 0
    return rows


def check_primitive(gltf, data, primitive):
    attributes = primitive["attributes"]
    points = read_accessor(gltf, data, attributes["POSITION"])
    normals = read_accessor(gltf, data, attributes["NORMAL"])
    indices = read_accessor(gltf, data, primitive["indices"])
    stated = gltf["accessors"][attributes["POSITION"]]

    assert stated["min"] == list(map(min, zip(*points)))
    assert stated["max"] == list(map(max, zip(*points)))
    assert [math.hypot(*normal) for normal in normals] == pytest.approx([1] * len(points))
    assert len(indices) % 3 == 0 and max(indices)[0] < len(points)


def read_gltf(path):
    """Asserts the rules of the specification that a writer could break."""
    if path.suffix == ".glb":
        gltf, data = split_glb(path.read_bytes())
    else:
        gltf = json.loads(path.read_bytes())
        data = base64.b64decode(gltf["buffers"][0]["uri"].partition(",")[2])

    assert gltf["asset"]["version"] == "2.0"
    assert not re.search(r"\[\]|NaN|Infinity", json.dumps(gltf))
    assert sum(buffer["byteLength"] for buffer in gltf.get("buffers", [])) == len(data)

    children = [child for node in gltf["nodes"] for child in node.get("children", [])]
    assert sorted(gltf["scenes"][0]["nodes"] + children) == list(range(len(gltf["nodes"])))
    for mesh in gltf.get("meshes", []):
        for primitive in mesh["primitives"]:
            check_primitive(gltf, data, primitive)
    return gltf


@pytest.mark.parametrize("name", ["out.glb", "out.gltf"])
def test_gltf_has_the_tree_in_metres_with_y_up(cli, name):
    gltf = read_gltf(export(cli, ARM, name))
    base, arm, tip = gltf["nodes"]
    orange, blue = (material["pbrMetallicRoughness"]["baseColorFactor"]
                    for material in gltf["materials"])

    assert [base["name"], arm["name"], tip["name"]] == ["base", "arm", "tip"]
    assert (base["children"], arm["children"], "mesh" in tip) == ([1], [2], False)
    assert arm["translation"] == pytest.approx([0, 0.16, 0])
    assert arm["rotation"] == pytest.approx([0, 0.5**0.5, 0, 0.5**0.5])

    # 128 of 255 in sRGB is 0.2159 of the light.
    assert orange + blue == pytest.approx([1, 0.2159, 0, 1, 0, 0, 1, 0.502], abs=1e-4)
    assert [material.get("alphaMode") for material in gltf["materials"]] == [None, "BLEND"]


def test_vrml_has_the_tree_and_the_colours(cli):
    text = export(cli, ARM, "out.wrl").read_text()
    depths = {found[1]: text.count("{", 0, found.start()) - text.count("}", 0, found.start())
              for found in re.finditer(r"DEF (\S+) Transform", text)}

    assert text.startswith("#VRML V2.0 utf8\n")
    assert depths == {"base": 0, "arm": 1, "tip": 2}
    assert re.findall(r"diffuseColor (.*) transparency (\S+)", text) == [("1 0.502 0", "0"),
                                                                         ("0 0 1", "0.498")]


@pytest.mark.parametrize("name", ["out.glb", "out.gltf", "out.wrl"])
def test_it_comes_back_posed_and_upright(cli, robot, name):
    path = export(cli, ARM, name)
    cli.write("robot.xml", '<assembly version="1"/>')
    robot("add", path, "--unit", "m")

    assert bounds_when_added(cli, path) == pytest.approx([-50, -100, -150, 50, 400, 170], abs=1e-3)
    assert robot("mass")["centre"] == pytest.approx([0, 200 * 0.16 / 6.16, 160 * 0.16 / 6.16],
                                                    abs=1e-3)


@pytest.mark.parametrize("name", ["out.glb", "out.wrl"])
def test_a_deep_chain(cli, name):
    path = export(cli, chain(map(str, range(300))), name)

    assert bounds_when_added(cli, path) == pytest.approx([-1, -1, -1, 1, 1, 2991], abs=0.01)


def test_gltf_keeps_odd_names_and_shares_meshes(cli):
    gltf = read_gltf(export(cli, chain(ODD_NAMES), "out.glb"))

    assert [node["name"] for node in gltf["nodes"]] == ODD_NAMES
    assert len(gltf["meshes"]) == 1


def test_vrml_names_are_legal_and_distinct(cli):
    path = export(cli, chain(ODD_NAMES), "out.wrl")
    names = re.findall(r"DEF (\S+) Transform", path.read_text())

    assert names == ["_1st", "a_b", "a_b_2", "a_b_looks", "DEF_2", "q________", "рука", "_-x"]
    assert bounds_when_added(cli, path) == pytest.approx([-1, -1, -1, 1, 1, 71], abs=1e-3)


def test_only_plain_frames(cli):
    frames = '<part name="a" at="1000 2000 3000"/>'
    node, = read_gltf(export(cli, frames, "out.glb"))["nodes"]
    text = export(cli, frames, "out.wrl").read_text()

    assert node["translation"] == [1, 3, -2]
    assert "translation 1 2 3" in text
    assert not re.search(r"\b(nan|inf)\b", text)


def test_colours_that_run_into_each_other(cli):
    cli.write("shades.wrl", """#VRML V2.0 utf8
      Shape { geometry IndexedFaceSet { coord Coordinate { point [ 0 0 0, 9 0 0, 0 9 0 ] }
        color Color { color [ 1 0 0, 0 1 0, 0 0 1 ] } coordIndex [ 0 1 2 ] } }""")
    part = '<part name="a"><mesh file="shades.wrl"/></part>'
    gltf, data = split_glb(export(cli, part, "out.glb").read_bytes())
    colours = read_accessor(gltf, data, gltf["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"])

    assert colours == [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    assert "color [\n1 0 0\n0 1 0\n0 0 1 ]" in export(cli, part, "out.wrl").read_text()
