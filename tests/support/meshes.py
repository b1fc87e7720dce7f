"""One brick, from (0, 0, 0) to (1, 2, 3), written in each format of meshes but VRML."""

import base64
import ctypes.util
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


class Gltf:
    """A document that is put together array by array."""

    TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
    SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self):
        self.data = b""
        self.views = []
        self.accessors = []

    def store(self, data):
        self.data += bytes(-len(self.data) % 4) + data
        return {"buffer": 0, "byteOffset": len(self.data) - len(data), "byteLength": len(data)}

    def array(self, rows, code="f", compress=None, **members):
        """compress(data, count, stride) gives the packed bytes and the extension's members."""
        width = len(rows[0])
        packed = [struct.pack(f"<{width}{code}", *row) for row in rows]
        stride = len(packed[0]) + (-len(packed[0]) % 4 if width > 1 else 0)
        data = b"".join(row.ljust(stride, b"\0") for row in packed)

        if compress:
            small, more = compress(data, len(rows), stride)
            view = {"buffer": 1, "byteLength": len(data), "extensions": {
                "EXT_meshopt_compression": {
                    **self.store(small), "count": len(rows), "byteStride": stride, **more}}}
        else:
            view = self.store(data)

        self.views.append({**view, "byteStride": stride} if width > 1 else view)
        self.accessors.append({"bufferView": len(self.views) - 1, "count": len(rows),
                               "componentType": self.TYPES[code], "type": self.SHAPES[width],
                               **members})
        return len(self.accessors) - 1

    def indices(self, faces=FACES, **options):
        return self.array([[index] for index in flat(faces)], "H", **options)

    def brick(self, **attributes):
        return {"attributes": {"POSITION": self.array(POINTS), **attributes},
                "indices": self.indices()}

    def text(self, primitive, nodes=({"mesh": 0},), mesh=None, **members):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes,
            "meshes": [{"primitives": [primitive], **(mesh or {})}], "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.data), "uri": uri}, {"byteLength": 10**4}],
            **members})


def meshopt(mode, **members):
    """Compresses with meshoptimizer's own encoders, for Gltf.array()."""
    library = ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))
    size = ctypes.c_size_t

    def compress(data, count, stride):
        room = ctypes.create_string_buffer(10**4)
        if mode == "ATTRIBUTES":
            length = library.meshopt_encodeVertexBuffer(room, size(len(room)), data, size(count),
                                                        size(stride))
        else:
            encode = (library.meshopt_encodeIndexBuffer if mode == "TRIANGLES"
                      else library.meshopt_encodeIndexSequence)
            wide = (ctypes.c_uint * count)(*struct.unpack(f"<{count}H", data))
            length = encode(room, size(len(room)), wide, size(count))
        return room.raw[:length], {"mode": mode, **members}

    return compress
