"""Sets Mortise's convex pieces beside CoACD's, for as many pieces as CoACD makes by default.

Usage: decomposing.py MORTISE-CLI CLOSED-MESH-IN-METRES...

It needs conda-forge's coacd, scipy and trimesh.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

# Idle threads would count as CoACD's time.
os.environ["OMP_NUM_THREADS"] = "1"

import coacd  # noqa: E402
import trimesh  # noqa: E402
from scipy.spatial import ConvexHull  # noqa: E402


def run_coacd(mesh):
    """The number of pieces, their volume and the processor's seconds."""
    start = time.process_time()
    pieces = coacd.run_coacd(coacd.Mesh(mesh.vertices, mesh.faces))
    seconds = time.process_time() - start
    return len(pieces), sum(ConvexHull(points).volume for points, _ in pieces), seconds


def run_mortise(path, count):
    words = [sys.argv[1], "bounds", path, "--pieces", str(count), "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return len(answer["polytopes"]), answer["volumes"]["pieces"], usage.ru_utime + usage.ru_stime


def main():
    coacd.set_log_level("error")
    for path in sys.argv[2:]:
        mesh = trimesh.load(path)
        theirs = run_coacd(mesh)
        ours = run_mortise(path, theirs[0])

        print(Path(path).name, f"{theirs[2] / ours[2]:.0f} times as fast")
        for name, (count, volume, seconds) in ("CoACD", theirs), ("Mortise", ours):
            print(f"  {name:8}{count:4} pieces, {seconds:6.2f} s, "
                  f"{volume / mesh.volume - 1:6.1%} excess", flush=True)


if __name__ == "__main__":
    main()
