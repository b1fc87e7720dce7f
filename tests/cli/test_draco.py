"""glTF meshes that Draco's own encoder has compressed."""

import subprocess

import pytest
from pytest import approx

from support import meshes

EXTENSION = "KHR_draco_mesh_compression"


def encode(cli, points, faces, *options, colours=None):
    """Without loss, unless the options say otherwise. The positions get id 0, the colours 1."""
    cli.write("plain.ply", "\n".join([
        "ply", "format ascii 1.0", f"element vertex {len(points)}",
        *(f"property float {name}" for name in "xyz"),
        *(f"property uchar {name}" for name in ["red", "green", "blue", "alpha"] if colours),
        f"element face {len(faces)}", "property list uchar int vertex_indices", "end_header",
        *(meshes.spaced(point + (colours[i] if colours else ())) for i, point in enumerate(points)),
        *(meshes.spaced([3, *face]) for face in faces), ""]))
    subprocess.run(["draco_encoder", "-i", "plain.ply", "-o", "packed.drc", "-qp", "0", *options],
                   cwd=cli.folder, check=True, capture_output=True)
    return (cli.folder / "packed.drc").read_bytes()


def wrap(cli, packed, ids=None, normalized=False, **members):
    """The indices go unmentioned, which Draco's own data overrules."""
    ids = ids or {"POSITION": 0}
    gltf = meshes.Gltf()
    gltf.views.append(gltf.store(packed))
    gltf.accessors.append({"componentType": 5121 if normalized else 5126, "count": 8,
                           "type": "VEC3", "normalized": normalized})
    primitive = {"attributes": dict.fromkeys(ids, 0),
                 "extensions": {EXTENSION: {"bufferView": 0, "attributes": ids}}}

    return cli.write("packed.gltf", gltf.text(primitive, extensionsRequired=[EXTENSION], **members))


@pytest.mark.parametrize("options, tolerance", [
    (["-cl", "0"], 1e-9), (["-cl", "10"], 1e-9), (["-qp", "14"], 1e-3),
], ids=["sequential", "edgebreaker", "quantised"])
def test_the_brick(cli, options, tolerance):
    info = cli.json("info", wrap(cli, encode(cli, meshes.POINTS, meshes.FACES, *options)))

    assert (info["triangles"], info["closed"]) == (12, True)
    assert [*info["max"], info["volume"]] == approx([1, 2, 3, 6], rel=tolerance)


def test_each_node_places_it(cli):
    nodes = [{"mesh": 0, "children": [1]}, {"mesh": 0, "translation": [10, 0, 0]}]
    info = cli.json("info", wrap(cli, encode(cli, meshes.POINTS, meshes.FACES), nodes=nodes))

    assert [*info["max"], info["volume"]] == approx([11, 2, 3, 12])


def test_more_vertices_than_16_bits_count(cli):
    side = 260
    points = [(x, y, 0) for y in range(side) for x in range(side)]
    faces = [face for y in range(side - 1) for a in range(y * side, (y + 1) * side - 1)
             for face in [(a, a + 1, a + side), (a + 1, a + side + 1, a + side)]]

    assert cli.json("info", wrap(cli, encode(cli, points, faces)))["area"] == approx(259**2)


def test_normalized_positions(cli):
    packed = encode(cli, meshes.POINTS, meshes.FACES,
                    colours=[(51 * x, 51 * y, 51 * z, 0) for x, y, z in meshes.POINTS])

    assert cli.json("info", wrap(cli, packed, {"POSITION": 1}, True))["max"] == approx(
        [0.2, 0.4, 0.6])


def test_a_skin(cli):
    """One attribute gives both the joints and their weights: all follows the second joint."""
    packed = encode(cli, meshes.POINTS, meshes.FACES, colours=[(1, 0, 0, 0)] * 8)
    nodes = [{"children": [1, 2]}, {"translation": [0, 0, 5]}, {"mesh": 0, "skin": 0}]
    path = wrap(cli, packed, {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1}, nodes=nodes,
                skins=[{"joints": [0, 1]}])

    assert cli.json("info", path)["max"] == approx([1, 2, 8])


def test_damage_is_named(cli):
    packed = encode(cli, meshes.POINTS, meshes.FACES)

    for damaged in (packed[:len(packed) // 2], b"no Draco"):
        assert "Draco is damaged" in cli.refusal("info", wrap(cli, damaged))
    assert "POSITION" in cli.refusal("info", wrap(cli, packed, {"POSITION": 7}))
