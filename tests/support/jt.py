"""Writes small JT files of versions 8, 9 and 10. Hashes are left at 0."""

import lzma
import struct
import zlib
from dataclasses import dataclass

from support.jt_codecs import Packets
from support.jt_topology import describe_topology

TYPES = {"partition": 0x10dd103e, "assembly": 0xce357245, "part": 0xce357244,
         "group": 0x10dd101b, "instance": 0x10dd102a, "levels": 0x10dd104c, "switch": 0x10dd10f3,
         "shape": 0x10dd1077, "lines": 0x10dd1046}


@dataclass(eq=False)
class Mesh:
    """It is closed by its covers, which are no part of it."""
    points: list
    triangles: list
    covers: tuple = ()


@dataclass(eq=False)
class Node:
    kind: str
    children: tuple = ()
    name: str = None
    mesh: Mesh = None
    rows: tuple = None  # The three axes, and the origin.
    colour: tuple = None
    unit: str = None
    file: str = ""


def float_bits(number):
    return struct.unpack("<I", struct.pack("<f", number))[0]


class Jt(Packets):
    def __init__(self, version, codec="null", order="<", bits=0, packs=True):
        super().__init__(version, codec, order)
        self.bits, self.packs = bits, packs
        self.own_version = {8: b"", 9: self.pack("H", 1), 10: b"\1"}[version]
        self.elements, self.atoms, self.tables, self.segments = [], [], [], []
        self.numbers, self.count = {}, 0

    def guid(self, word):
        return self.pack("I", word) + bytes(12)

    def text(self, text):
        units = text.encode("utf-16-le" if self.order == "<" else "utf-16-be")
        return self.pack("I", len(units) // 2) + units

    def element(self, kind, base, data, number=None):
        body = self.guid(kind) + bytes([base]) + (b"" if number is None else self.pack("I", number))
        return self.pack("I", len(body + data)) + body + data

    def add(self, elements, kind, base, data):
        self.count += 1
        elements.append(self.element(kind, base, data, self.count))
        return self.count

    def attribute(self, kind, data):
        return self.add(self.elements, kind, 3, self.own_version
                        + bytes(9 if self.version == 10 else 5) + self.own_version + data)

    def atom(self, kind, data):
        return self.add(self.atoms, kind, 5, self.own_version + bytes(4) + self.own_version + data)

    def coordinates(self, points):
        columns = list(zip(*points))
        head = b"".join(self.pack("ffB", min(each), max(each), self.bits) for each in columns)
        data = head + (self.pack("I", len(points)) if self.version == 8 else b"")

        for column in columns:
            if self.bits:
                least = min(column)
                step = (max(column) - least) / (2 ** self.bits - 1) or 1
                lists = [[round((each - least) / step) for each in column]]
            else:
                bits = [float_bits(each) for each in column]
                lists = [bits] if self.version == 10 else [[each >> 23 for each in bits],
                                                           [each & 0x7fffff for each in bits]]
            data += b"".join(self.packet(each, "lag") for each in lists)
        return data

    def strips(self, mesh):
        """Two triangles that share the right edge are one strip."""
        strips = []
        for a, b, c in mesh.triangles:
            if strips and len(strips[-1]) == 3 and strips[-1][1:] == [b, a]:
                strips[-1].append(c)
            else:
                strips.append([a, b, c])

        corners = [corner for strip in strips for corner in strip]
        starts = [0]
        for strip in strips:
            starts.append(starts[-1] + len(strip))

        data = bytes(14) + bytes([1, 0, 0, self.bits, 0, 0, 0]) + self.packet(starts, "stride")
        if self.bits:
            normals = bytes(5) + 4 * self.packet([0] * len(mesh.points))
            return data + self.coordinates(mesh.points) + normals + self.packet(corners, "strip")

        rows = b"".join(self.pack("6f", 0, 0, 1, *mesh.points[corner]) for corner in corners)
        packed = zlib.compress(rows) if self.packs else rows
        return data + self.pack("Ii", len(rows), len(packed) * (1 if self.packs else -1)) + packed

    def grown(self, mesh):
        lists, order = describe_topology([*mesh.triangles, *mesh.covers], len(mesh.triangles))
        inner = bytes(25 if self.version == 10 else 0)

        return b"".join([
            bytes(4), 2 * self.own_version, self.pack("Q", 2), inner,
            self.own_version, bytes(4), self.own_version,
            *map(self.packet, [*lists["degrees"], lists["sides"], []]),
            self.packet(lists["covers"], "lag"),
            self.packet([]) * (10 if self.version == 9 else 9), bytes(4),
            self.packet(lists["split vertices"], "lag"), self.packet(lists["split places"]),
            bytes(4 + 8 + 4), self.pack("IIIB", len(order), 0, len(order), 3),
            self.coordinates([mesh.points[vertex] for vertex in order]), bytes(4)])

    def properties(self, node):
        texts = {"JT_PROP_NAME": node.name, "JT_PROP_MEASUREMENT_UNITS": node.unit}
        values = {key: self.atom(0x10dd106e, self.text(text)) for key, text in texts.items()
                  if text}

        if node.mesh:
            data = self.strips(node.mesh) if self.version == 8 else self.grown(node.mesh)
            self.segments.append(self.element(0x10dd10ab, 4, data))
            values["JT_LLPROP_SHAPEIMPL"] = self.atom(
                0xe0b05be5, self.guid(len(self.segments)) + self.pack("I", 7))

        return b"".join(self.pack("II", self.atom(0x10dd106e, self.text(key)), value)
                        for key, value in values.items())

    def node(self, node):
        """Returns its number. It comes before its children."""
        if node in self.numbers:
            return self.numbers[node]

        self.count += 1
        number = self.numbers[node] = self.count
        place = len(self.elements)
        children = [self.node(child) for child in node.children]
        attributes = []

        if node.rows:
            numbers = [number for row in node.rows for number in row]
            attributes.append(self.attribute(0x10dd1083, self.pack(
                "H12f" if self.version == 8 else "H12d", 0xeeee, *numbers)))
        if node.colour:
            attributes.append(self.attribute(0x10dd1030, self.pack(
                "H17f", 0, *[0] * 4, *node.colour, 1, *[0] * 9)))

        data = self.own_version + bytes(4) + self.words(attributes) + self.own_version
        data += self.pack("I", *children) if node.kind == "instance" else self.words(children)
        if node.kind == "partition":
            data += bytes(5 if self.version == 10 else 4) + self.text(node.file)
        if node.kind == "switch":
            data += self.own_version + self.pack("I", len(children) - 1)

        base = {"instance": 0, "shape": 2, "lines": 2}.get(node.kind, 1)
        self.elements.insert(place, self.element(TYPES[node.kind], base, data, number))
        self.tables.append(self.pack("I", number) + self.properties(node) + bytes(4))
        return number

    def graph(self, root):
        self.node(root)
        end = self.pack("I", 16) + b"\xff" * 16
        plain = b"".join([*self.elements, end, *self.atoms, end,
                          self.pack("HI", 1, len(self.tables)), *self.tables])
        method = 1 if not self.packs else 3 if self.version == 10 else 2
        packed = {1: bytes, 2: zlib.compress, 3: lzma.compress}[method](plain)

        return self.pack("IIB", method, len(packed) + 1, method) + packed

    def write(self, *children, unit="Millimeters"):
        """The table of contents comes first."""
        graph = self.graph(Node("partition", children, unit=unit))
        offset = "Q" if self.version == 10 else "I"
        start = 101 + struct.calcsize(offset)
        header = (f"Version {self.version}.0 JT".ljust(80).encode() + bytes([self.order == ">"])
                  + bytes(4) + self.pack(offset, start) + self.guid(0))
        segments = [self.guid(number) + bytes(8) + data
                    for number, data in enumerate([graph, *self.segments])]
        contents = self.pack("I", len(segments))
        at = start + 4 + len(segments) * (24 + struct.calcsize(offset))

        for number, segment in enumerate(segments):
            contents += self.guid(number) + self.pack(offset + "II", at, len(segment), 0)
            at += len(segment)
        return header + contents + b"".join(segments)
