"""glTF meshes that Draco's own encoder has compressed."""

import subprocess

import pytest
from pytest import approx

from support import meshes

EXTENSION = "KHR_draco_mesh_compression"


def encode(cli, points, faces, *options):
    """Without loss, unless the options say otherwise."""
    cli.write("plain.obj", "".join([*(f"v {meshes.spaced(point)}\n" for point in points),
                                    *(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in faces)]))
    subprocess.run(["draco_encoder", "-i", "plain.obj", "-o", "packed.drc", "-qp", "0", *options],
                   cwd=cli.folder, check=True, capture_output=True)
    return (cli.folder / "packed.drc").read_bytes()


def wrap(cli, packed, position=0, **members):
    gltf = meshes.Gltf()
    gltf.views.append(gltf.store(packed))
    gltf.accessors += [{"componentType": 5126, "count": 8, "type": "VEC3"},
                       {"componentType": 5123, "count": 36, "type": "SCALAR"}]
    primitive = {"attributes": {"POSITION": 0}, "indices": 1,
                 "extensions": {EXTENSION: {"bufferView": 0, "attributes": {"POSITION": position}}}}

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


def test_more_vertices_than_the_accessor_can_count(cli):
    side = 260
    points = [(x, y, 0) for y in range(side) for x in range(side)]
    faces = [face for y in range(side - 1) for a in range(y * side, (y + 1) * side - 1)
             for face in [(a, a + 1, a + side), (a + 1, a + side + 1, a + side)]]

    assert cli.json("info", wrap(cli, encode(cli, points, faces)))["area"] == approx(259**2)


def test_damage_is_named(cli):
    packed = encode(cli, meshes.POINTS, meshes.FACES)

    for damaged in (packed[:len(packed) // 2], b"no Draco"):
        assert "Draco is damaged" in cli.refusal("info", wrap(cli, damaged))
    assert "POSITION" in cli.refusal("info", wrap(cli, packed, position=7))
