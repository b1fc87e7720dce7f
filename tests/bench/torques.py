"""Compares `torque` and `plot` with Pinocchio's RNEA, along random motions of even acceleration.

Usage: torques.py MORTISE-CLI URDF...
It needs conda-forge's pinocchio. The joints must have limits, and none may mimic another.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pinocchio

MOTIONS = 10
TIMES = np.linspace(0, 0.2, 5)


def compare(program, path, folder):
    """The largest difference, as a share of the largest torque of its pose."""
    def run(*words):
        return json.loads(subprocess.check_output([program, *words, "--json"],
                                                  stderr=subprocess.DEVNULL))

    model = pinocchio.buildModelFromUrdf(path)
    data = model.createData()
    names = list(model.names)[1:]
    slides = np.array(["JointModelP" in joint.shortname() for joint in model.joints][1:])
    scale = np.where(slides, 1000, 180 / np.pi)
    lower, span = model.lowerPositionLimit, model.upperPositionLimit - model.lowerPositionLimit
    random = np.random.default_rng(1)
    worst = 0

    def note(ours, *state):
        theirs = pinocchio.rnea(model, data, *state)
        return max(worst, np.abs(np.array(ours, float) - theirs).max() / np.abs(theirs).max())

    for _ in range(MOTIONS):
        start = lower + span * random.uniform(0.3, 0.7, model.nq)
        rate, acceleration = span * random.uniform(-1, 1, (2, model.nq))
        poses = [start + rate * time + acceleration * time ** 2 / 2 for time in TIMES]

        held = run("torque", path, *(f"{name}={value:.12f}"
                                     for name, value in zip(names, start * scale)))["torques"]
        worst = note([held[name] for name in names], start, 0 * rate, 0 * rate)

        np.savetxt(folder / "in.csv", np.column_stack([TIMES, poses * scale]), "%.12f", ",",
                   header=",".join(["time", *names]), comments="")
        run("plot", path, "--poses", folder / "in.csv", "--show", "torque",
            "-o", folder / "out.csv")
        rows = csv.DictReader((folder / "out.csv").read_text().splitlines())
        for row, time, pose in zip(rows, TIMES, poses):
            worst = note([row.get(f"{name} torque (N m)") or row[f"{name} force (N)"]
                          for name in names], pose, rate + acceleration * time, acceleration)

    return worst


def main(program, *paths):
    with tempfile.TemporaryDirectory() as folder:
        shares = [compare(program, path, Path(folder)) for path in paths]

    for path, share in zip(paths, shares):
        print(f"{Path(path).name}: {share:.1e}")
    return int(max(shares) > 1e-6)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
