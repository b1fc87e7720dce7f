"""Times simplify, and counts what its shapes miss and lose against the robot's own.

Usage: lightening.py MORTISE-CLI ROBOT
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POSES = 10000


def run(*words):
    """Its answer and its seconds."""
    start = time.perf_counter()
    result = subprocess.run([sys.argv[1], *words, "--json"], capture_output=True)
    return json.loads(result.stdout), time.perf_counter() - start


def write_poses(robot, path):
    draw = random.Random(1)
    joints = [part["joint"] for part in run("tree", robot)[0]["parts"] if part.get("joint")]
    ranges = {joint["name"]: joint["limits"] for joint in joints
              if "limits" in joint and "coupling" not in joint}
    rows = (",".join(str(draw.uniform(*limits)) for limits in ranges.values())
            for _ in range(POSES))
    path.write_text("\n".join([",".join(ranges), *rows]))


def main():
    with tempfile.TemporaryDirectory() as folder:
        robot, poses = Path(folder, "robot.xml"), Path(folder, "poses.csv")
        run("convert", sys.argv[2], robot)
        write_poses(robot, poses)
        before = set(run("check", robot, "--poses", poses)[0]["colliding"])
        answer, seconds = run("simplify", robot)
        after = set(run("check", robot, "--poses", poses)[0]["colliding"])

    print(f"{answer['before']} triangles to {answer['triangles']} in {seconds:.1f} s; "
          f"{len(before - after)} of {len(before)} collisions missed, "
          f"{len(after - before) / (POSES - len(before)):.2%} of the free poses lost")


if __name__ == "__main__":
    main()
