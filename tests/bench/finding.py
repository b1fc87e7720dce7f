"""Times Find Joints on one, ten and twenty sample arms that stand on one table.

Usage: finding.py MORTISE-CLI GENERATOR-FOLDER
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, sys.argv[2])

import cad_arm  # noqa: E402
import glb  # noqa: E402
from shapes import SHELL, Node, Shape  # noqa: E402
from solids import box  # noqa: E402

RUNS = 3
PITCH = 300


def factory(count):
    arm = cad_arm.product()
    table = box((-100, -100, -10), (PITCH * min(count, 5), PITCH * (1 + (count - 1) // 5), 0))
    return Node("Factory", (Node("Table Top", shapes=(Shape(SHELL, table),)), *(
        arm.placed((PITCH * (i % 5), PITCH * (i // 5), arm.at[2])) for i in range(count))))


def run(*words):
    """Its answer, its seconds and its megabytes."""
    start = time.perf_counter()
    with subprocess.Popen([sys.argv[1], *words, "--json"], stdout=subprocess.PIPE) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return answer, time.perf_counter() - start, usage.ru_maxrss / 1024


def measure(count, folder):
    model, robot = folder / f"{count}.glb", folder / f"{count}.xml"
    model.write_bytes(glb.encode_tree(factory(count)))
    run("new", robot)
    run("add", robot, model, "--bodies")

    reading = min(run("tree", robot)[1] for _ in range(RUNS))
    answer, seconds, megabytes = min((run("articulate", robot, "--dry-run") for _ in range(RUNS)),
                                     key=lambda result: result[1])
    assert len(answer["joints"]) == 6 * count
    return sum(map(len, answer["links"].values())), seconds - reading, megabytes


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(count, Path(folder)) for count in (1, 10, 20)]

    for bodies, seconds, megabytes in results:
        print(f"{bodies:5} bodies: {seconds:6.2f} s, {seconds / results[0][1]:4.1f} times the "
              f"first, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
