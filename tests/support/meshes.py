"""One brick, from (0, 0, 0) to (1, 2, 3), written in each format that assimp reads for us."""

import base64
import json
import struct

POINTS = [(x, y, z) for z in (0, 3) for y in (0, 2) for x in (0, 1)]
QUADS = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
FACES = [face for a, b, c, d in QUADS for face in [(a, b, c), (a, c, d)]]


def flat(rows):
    return [value for row in rows for value in row]


def spaced(values):
    return " ".join(map(str, values))


def gltf_parts(points, faces, nodes):
    positions = struct.pack(f"<{3 * len(points)}f", *flat(points))
    indices = struct.pack(f"<{3 * len(faces)}I", *flat(faces))
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes or [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3",
             "min": POINTS[0], "max": POINTS[-1]},
            {"bufferView": 1, "componentType": 5125, "count": 3 * len(faces), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(positions)},
            {"buffer": 0, "byteOffset": len(positions), "byteLength": len(indices)},
        ],
        "buffers": [{"byteLength": len(positions + indices)}],
    }
    return document, positions + indices


def gltf(points=POINTS, faces=FACES, nodes=None, **members):
    document, data = gltf_parts(points, faces, nodes)
    document["buffers"][0]["uri"] = ("data:application/octet-stream;base64,"
                                     + base64.b64encode(data).decode())
    return json.dumps({**document, **members}, indent=1).encode()


def glb(points=POINTS, faces=FACES, nodes=None):
    document, data = gltf_parts(points, faces, nodes)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(data), b"BIN") + data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def binary_stl(points=POINTS, faces=FACES):
    """Its header starts as that of a text STL does, as many exporters' do."""
    facets = [struct.pack("<12x9f2x", *flat(points[index] for index in face)) for face in faces]
    return struct.pack("<80sI", b"solid brick", len(faces)) + b"".join(facets)


def text_stl(points=POINTS, faces=FACES):
    lines = ["solid brick"]
    for face in faces:
        lines += ["facet normal 0 0 0", "outer loop"]
        lines += [f"vertex {spaced(points[index])}" for index in face]
        lines += ["endloop", "endfacet"]
    return "\n".join(lines + ["endsolid brick\n"]).encode()


def obj(points=POINTS, faces=QUADS):
    lines = [f"v {spaced(point)}\n" for point in points]
    lines += [f"f {spaced(index + 1 for index in face)}\n" for face in faces]
    return "".join(lines).encode()


def dae(points=POINTS, faces=FACES, asset="", transform=""):
    return f"""<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>{asset}</asset>
<library_geometries><geometry id="brick"><mesh>
  <source id="points">
    <float_array id="array" count="{3 * len(points)}">{spaced(flat(points))}</float_array>
    <technique_common><accessor source="#array" count="{len(points)}" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common>
  </source>
  <vertices id="vertices"><input semantic="POSITION" source="#points"/></vertices>
  <triangles count="{len(faces)}">
    <input semantic="VERTEX" source="#vertices" offset="0"/><p>{spaced(flat(faces))}</p>
  </triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
  <node id="node">{transform}<instance_geometry url="#brick"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
""".encode()


# By a fitting file name.
WRITERS = {
    "brick.gltf": gltf,
    "brick.glb": glb,
    "binary.stl": binary_stl,
    "text.stl": text_stl,
    "brick.obj": obj,
    "brick.dae": dae,
}
