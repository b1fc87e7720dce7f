"""Part files of every format: what they hold, and their units and axes once added."""

import itertools
from math import sqrt

import pytest
from pytest import approx

from support import meshes
from support.paths import CASES


def vrml_box(size):
    return f"#VRML V2.0 utf8\nShape {{ geometry Box {{ size {size} }} }}"


def far_corner(robot, part):
    """How far the part reaches along +x, +y and +z, by probing it with a 20 mm cube."""
    robot.add_cases("cube")
    return [robot("centre", "cube", "--on", part, "--axis", axis, "--dry-run")["plus"]["contact"]
            - 10 for axis in "xyz"]


@pytest.mark.parametrize("name", meshes.WRITERS)
def test_info(cli, name):
    cli.write(name, meshes.WRITERS[name]())

    assert cli.json("info", name) == {"triangles": 12, "min": [0, 0, 0], "max": [1, 2, 3],
                                      "area": approx(22), "volume": approx(6), "closed": True}


def test_info_on_an_open_mesh(cli):
    info = cli.json("info", cli.write("OPEN.OBJ", meshes.obj(faces=meshes.QUADS[:-1])))

    assert (info["triangles"], info["area"], info["closed"]) == (10, approx(20), False)


def test_bounds_are_the_hull(cli):
    (polytope,) = cli.json("bounds", CASES / "fork.wrl")["polytopes"]

    assert sorted([round(value, 9) for value in plane] for plane in polytope["planes"]) == [
        [-1, 0, 0, -50], [0, -1, 0, -20], [0, 0, -1, -30], [0, 0, 1, -30], [0, 1, 0, -80],
        [1, 0, 0, -100]]
    assert sorted(map(tuple, polytope["vertices"])) \
        == list(itertools.product([-50, 100], [-20, 80], [-30, 30]))


@pytest.mark.parametrize("name", ["brick.gltf", "brick.glb"])
def test_nested_and_mirrored_nodes(cli, name):
    """A mirrored copy left facing inward would cancel the other's volume."""
    cli.write(name, meshes.WRITERS[name](nodes=[
        {"children": [1, 2], "translation": [10, 0, 0], "rotation": [0, 0, sqrt(0.5), sqrt(0.5)]},
        {"mesh": 0},
        {"mesh": 0, "translation": [-1, 0, 0], "scale": [-1, 1, 1]},
    ]))
    info = cli.json("info", name)

    assert (info["triangles"], info["volume"]) == (24, approx(12, abs=1e-4))
    assert info["min"] + info["max"] == approx([8, -2, 0, 10, 1, 3], abs=1e-5)


def test_info_applies_collada_nodes_but_not_units(cli):
    cli.write("brick.dae", meshes.dae(asset='<unit meter="0.01"/><up_axis>Z_UP</up_axis>',
                                      transform="<translate>5 0 0</translate>"))

    assert cli.json("info", "brick.dae")["max"] == approx([6, 2, 3])


# Standing up a file with y up turns its z into our -y.
@pytest.mark.parametrize("name, content, options, corner", [
    ("a.gltf", meshes.gltf(), [], [1000, 0, 2000]),
    ("a.glb", meshes.glb(), [], [1000, 0, 2000]),
    ("b.glb", meshes.glb(), ["--unit", "cm", "--up", "z"], [10, 20, 30]),
    ("a.dae", meshes.dae(), [], [1000, 0, 2000]),
    ("b.dae", meshes.dae(asset='<unit meter="0.01"/><up_axis>Z_UP</up_axis>'), [], [10, 20, 30]),
    ("a.stl", meshes.binary_stl(), ["--unit", "in"], [25.4, 50.8, 76.2]),
    ("a.obj", meshes.obj(), ["--unit", "2.5", "--up", "y"], [2.5, 0, 5]),
], ids=lambda value: value if isinstance(value, str) else "")
def test_unit_and_up_axis(robot, name, content, options, corner):
    added = robot("add", robot.cli.write(name, content), "--name", "brick", *options)

    assert not added["guessed"]
    assert far_corner(robot, "brick") == approx(corner, abs=1e-3)


@pytest.mark.parametrize("size, unit", [("1 4.9 1", "m"), ("1 5 1", "mm")])
def test_a_guess_is_reported_and_saved(robot, size, unit):
    robot.cli.write("box.wrl", vrml_box(size))
    result = robot.cli.run("add", robot.path, "box.wrl", "--name", "box")

    assert f"Guessed {unit}," in result.stderr
    assert f'unit="{unit}"' in robot.path.read_text()


def test_a_guess_follows_the_folder(robot):
    def add(name, content, *options):
        return robot("add", robot.cli.write(name, content), "--name", name, *options)["unit"]

    add("kit/first.wrl", vrml_box("90 90 90"), "--unit", "cm")
    add("kit/declared.glb", meshes.glb())

    assert add("kit/small.stl", meshes.text_stl()) == 10
    assert add("other/small.stl", meshes.text_stl()) == 1000


def check_gltf(cli, text, low, high, volume):
    info = cli.json("info", cli.write("part.gltf", text))

    assert info["min"] + info["max"] + [info["volume"]] == approx([*low, *high, volume], abs=1e-5)
    assert info["closed"]


@pytest.mark.parametrize("code, most", [("b", -127), ("B", 255), ("h", -32767), ("H", 65535)])
@pytest.mark.parametrize("normalized", [False, True])
def test_quantised_gltf(cli, code, most, normalized):
    """The signed ones are mirrored, and mirrored back by their node."""
    gltf = meshes.Gltf()
    corners = [[most * (value > 0) for value in point] for point in meshes.POINTS]
    size = abs(most) if normalized else 1
    primitive = {"attributes": {"POSITION": gltf.array(corners, code, normalized=normalized)},
                 "indices": gltf.indices([face[::1 if most > 0 else -1] for face in meshes.FACES])}
    text = gltf.text(primitive, [{"mesh": 0, "scale": [k * size / most for k in (1, 2, 3)]}],
                     extensionsRequired=["KHR_mesh_quantization"])

    check_gltf(cli, text, [0, 0, 0], [1, 2, 3], 6)


def packed_brick(mode, members):
    """The exponential filter's numbers are 2 to their top byte, times the rest."""
    gltf = meshes.Gltf()
    compress = meshes.meshopt("ATTRIBUTES", **members)
    positions = (gltf.array([[0xFE << 24 | 4 * value for value in point]
                             for point in meshes.POINTS], "I", compress, componentType=5126)
                 if members else gltf.array(meshes.POINTS, "H", compress))
    return gltf, {"attributes": {"POSITION": positions},
                  "indices": gltf.indices(compress=meshes.meshopt(mode))}


@pytest.mark.parametrize("mode", ["TRIANGLES", "INDICES"])
@pytest.mark.parametrize("members", [{}, {"filter": "EXPONENTIAL"}])
def test_meshopt(cli, mode, members):
    gltf, primitive = packed_brick(mode, members)

    check_gltf(cli, gltf.text(primitive, extensionsRequired=["EXT_meshopt_compression"]),
               [0, 0, 0], [1, 2, 3], 6)


@pytest.mark.parametrize("view, change, cause", [
    (0, {"byteLength": 20}, "damaged"), (0, {"byteStride": 6}, "damaged"),
    (0, {"filter": "QUATERNIONS"}, "damaged"), (1, {"count": 35}, "damaged"),
    (0, {"count": 10**9}, "limit"), (1, {"byteOffset": 10**6}, "cut off"),
])
def test_damaged_meshopt(cli, view, change, cause):
    gltf, primitive = packed_brick("TRIANGLES", {})
    gltf.views[view]["extensions"]["EXT_meshopt_compression"].update(change)

    assert cause in cli.refusal("info", cli.write("part.gltf", gltf.text(primitive)))


def test_gltf_copies(cli):
    """The second is twice the size, a quarter turn round z. The node's own shift comes last."""
    gltf = meshes.Gltf()
    attributes = {"TRANSLATION": gltf.array([(0, 0, 0), (10, 0, 0)]),
                  "ROTATION": gltf.array([(0, 0, 0, 32767), (0, 0, 23170, 23170)], "h",
                                         normalized=True),
                  "SCALE": gltf.array([(1, 1, 1), (2, 2, 2)])}
    node = {"mesh": 0, "translation": [0, 0, 5],
            "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}

    check_gltf(cli, gltf.text(gltf.brick(), [node]), [0, 0, 5], [10, 2, 11], 6 + 48)
    assert len(cli.json("info", "part.gltf", "--bodies")["bodies"]) == 2


@pytest.mark.parametrize("own, width, height", [({}, 1.5, 4), ({"weights": [0, 1]}, 1, 7)])
def test_gltf_morph_weights(cli, own, width, height):
    """One target widens the brick by 1. The other is sparse, and lifts its top by 4."""
    gltf = meshes.Gltf()
    wider = gltf.array([(x, 0, 0) for x, _, _ in meshes.POINTS])
    top, lift = gltf.array([[4], [5], [6], [7]], "B"), gltf.array([(0, 0, 4)] * 4)
    gltf.accessors.append({"componentType": 5126, "count": 8, "type": "VEC3", "sparse": {
        "count": 4, "indices": {"bufferView": top, "componentType": 5121},
        "values": {"bufferView": lift}}})
    primitive = {"targets": [{"POSITION": wider}, {"POSITION": lift + 1}], **gltf.brick()}
    text = gltf.text(primitive, [{"mesh": 0, **own}], {"weights": [0.5, 0.25]})

    check_gltf(cli, text, [0, 0, 0], [width, 2, height], width * 2 * height)


def test_gltf_skin(cli):
    """The top follows a joint that stands 2 above where it was bound. The mesh's node counts for
    nothing."""
    gltf = meshes.Gltf()
    primitive = gltf.brick(JOINTS_0=gltf.array([(z // 3, 0, 0, 0) for *_, z in meshes.POINTS], "B"),
                           WEIGHTS_0=gltf.array([(255, 0, 0, 0)] * 8, "B", normalized=True))
    inverses = gltf.array([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1] for z in (0, -3)])
    nodes = [{"children": [1, 2]}, {"translation": [0, 0, 5]},
             {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}]
    text = gltf.text(primitive, nodes, skins=[{"joints": [0, 1], "inverseBindMatrices": inverses}])

    check_gltf(cli, text, [0, 0, 0], [1, 2, 5], 10)


def test_gltf_looks_do_not_cost_the_geometry(cli):
    gltf = meshes.Gltf()
    primitive = {**gltf.brick(NORMAL=gltf.array([(0, 0, 1)]), COLOR_0=99, TEXCOORD_0=-1),
                 "material": 7}

    check_gltf(cli, gltf.text(primitive, images=[{"uri": "gone.png"}], textures=[{"source": 5}]),
               [0, 0, 0], [1, 2, 3], 6)
    assert "NORMAL" in cli.run("info", "part.gltf").stderr


def test_gltf_without_a_scene(cli):
    gltf = meshes.Gltf()
    text = gltf.text(gltf.brick(), [{"mesh": 0}, {"children": [0], "translation": [1e-08, 0, 4]}],
                     scenes=[])

    check_gltf(cli, text, [0, 0, 4], [1, 2, 7], 6)
