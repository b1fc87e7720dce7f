"""The tutorial's own commands build the sample assemblies."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from support.paths import TOP

MODELS = TOP / "models"
TUTORIAL = (TOP / "docs/guide/tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.MULTILINE | re.DOTALL)


def assert_same_frames(cli, built, sample, pose):
    actual, expected = (cli.json("pose", path, *pose)["frames"] for path in (built, sample))

    assert actual.keys() == expected.keys()
    for name, frame in expected.items():
        assert actual[name][:3] == pytest.approx(frame[:3], abs=0.001), name

        # A quaternion and its negative are the same turn.
        likeness = sum(a * b for a, b in zip(actual[name][3:], frame[3:]))
        assert abs(likeness) == pytest.approx(1, abs=1e-8), name


def test_commands_build_the_samples(cli):
    shutil.copytree(MODELS, cli.folder / "models")
    path = os.pathsep.join([os.path.dirname(cli.program), os.environ["PATH"]])
    result = subprocess.run(["sh", "-eu", "-c", "".join(blocks("sh"))], cwd=cli.folder,
                            env={**cli.environment, "PATH": path}, capture_output=True,
                            encoding="utf-8", check=False)

    assert result.returncode == 0, result.stderr
    for quoted in blocks("text"):
        assert quoted in result.stdout

    assert_same_frames(cli, "my-models/hinge.xml", MODELS / "paper/j3-j4.xml", ["elbow=30"])

    robot = MODELS / "service-robot/service-robot.xml"
    saved = cli.json("pose", robot)["joints"]
    for pose in (dict.fromkeys(saved, 0), saved):
        assert_same_frames(cli, "my-models/service-robot/loose-parts.xml", robot,
                           [f"{joint}={value}" for joint, value in pose.items()])


def test_table_agrees_with_the_commands():
    calls = [shlex.split(line)[1:] for line in re.findall(r"^fit .*", TUTORIAL, re.MULTILINE)]

    assert calls
    for part, position, _, parent, joint, kind, axis, limit in calls:
        letter = "XYZ"[axis.replace("-", "").split(",").index("1")]
        unit = "°" if kind == "revolute" else " mm"
        cells = [part, position.replace(",", ", "), parent, "Y, Z", joint, kind, letter,
                 f"±{limit}{unit}"]
        assert f"| {' | '.join(cells)} |" in TUTORIAL
