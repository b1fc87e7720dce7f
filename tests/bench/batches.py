"""Times the Python package on many poses, against C and, if it is installed, Pinocchio.

Usage: batches.py BENCH-BATCHES ROBOT
"""

import subprocess
import sys
import tempfile
import time

import mortise
import numpy as np

POSES = 100_000
RUNS = 5


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def against_c(program, path):
    robot = mortise.open(path)
    values = np.random.default_rng(1).uniform(*np.clip(robot.ranges, -180, 180).T,
                                              (POSES, len(robot.joints)))
    colliding = robot.collides(values).sum()
    ours, theirs = [], []

    with tempfile.NamedTemporaryFile() as table:
        values.tofile(table.name)
        for _ in range(RUNS):
            ours.append(seconds(robot.collides, values))
            taken, count = subprocess.check_output([program, path, table.name]).split()
            theirs.append(float(taken))
            assert int(count) == colliding

    print(f"collides: {min(ours):.3f} s, from C {min(theirs):.3f} s, "
          f"ratio {min(ours) / min(theirs):.2f}")


def against_pinocchio(pinocchio, path):
    """The loop either keeps every link's frame, as frames() does, or reads none of them."""
    robot = mortise.open(path, si=True)
    values = np.random.default_rng(1).uniform(*robot.ranges.T, (POSES, len(robot.joints)))
    model = pinocchio.buildModelFromUrdf(path, mimic=True)
    data = model.createData()
    order = np.argsort([model.joints[model.getJointId(name)].idx_q for name in robot.joints])
    links = [model.getFrameId(name, pinocchio.FrameType.BODY) for name in robot.parts]
    rows = np.ascontiguousarray(values[:, order])
    frames = np.empty((POSES, len(links), 7))

    def loop(kept):
        for index, row in enumerate(rows):
            pinocchio.framesForwardKinematics(model, data, row)
            for place, link in kept:
                frames[index, place] = pinocchio.SE3ToXYZQUAT(data.oMf[link])

    ours = min(seconds(robot.frames, values) for _ in range(RUNS))
    bare = min(seconds(loop, []) for _ in range(RUNS))
    whole = seconds(loop, list(enumerate(links)))

    assert np.allclose(robot.frames(values)[..., :3], frames[..., :3], atol=1e-9)
    assert np.allclose(abs((robot.frames(values)[..., 3:] * frames[..., 3:]).sum(-1)), 1)
    print(f"frames: {ours:.3f} s; Pinocchio {pinocchio.__version__}: {whole:.3f} s, ratio "
          f"{whole / ours:.1f}; reading no frame {bare:.3f} s, ratio {bare / ours:.1f}")


def main(program, path):
    against_c(program, path)
    try:
        import pinocchio
    except ImportError:
        return
    if path.endswith(".urdf"):
        against_pinocchio(pinocchio, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
