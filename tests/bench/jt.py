"""Times the reading of half a million triangles from JT of each version, against a binary STL.

Usage: jt.py MORTISE-CLI
"""

import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.jt import Jt  # noqa: E402
from support.jt_shapes import part, torus  # noqa: E402


def to_stl(mesh):
    return bytes(80) + struct.pack("<I", len(mesh.triangles)) + b"".join(
        struct.pack("<12x9f2x", *mesh.points[a], *mesh.points[b], *mesh.points[c])
        for a, b, c in mesh.triangles)


def measure(path):
    start = time.perf_counter()
    subprocess.run([sys.argv[1], "info", path], check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    mesh = torus(300, 80, 1000, 250)
    files = {"binary.stl": to_stl(mesh)} | {
        f"version-{version}.jt": Jt(version, "arithmetic", bits=20).write(part("ring", mesh))
        for version in (8, 9, 10)}
    seconds = {}

    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
            seconds[name] = min(measure(Path(folder, name)) for _ in range(3))
            print(f"{name:14} {seconds[name]:5.2f} s {seconds[name] / seconds['binary.stl']:5.2f}")


main()
