"""Exports small assemblies, and asks MuJoCo and urdfdom what they make of them."""

import os
import random
import subprocess
import tempfile
from collections import defaultdict
from math import dist, hypot, radians
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.meshes import POINTS, flat
from support.robots import check_frames, joints, numbers

both_formats = pytest.mark.parametrize("kind", ["urdf", "mjcf"])

BASE = '<part name="base" role="fixed"><box size="10 10 10" at="0 0 -500"/></part>'


def assembly(cli, *elements, attributes=""):
    text = f'<assembly version="1" {attributes}>{"".join(elements)}</assembly>'
    return Robot(cli, cli.write("robot.xml", text))


def hinge(child, attributes="", parent="base", kind="revolute"):
    """A joint that is named as its child, which it is not in a URDF."""
    return f'<joint name="{child}" type="{kind}" parent="{parent}" child="{child}" {attributes}/>'


def brick(x, y, z, at=(0, 0, 0)):
    """The points of support.meshes' brick, at another size and place."""
    return [[start + size * bool(value) for start, size, value in zip(at, (x, y, z), point)]
            for point in POINTS]


def export(robot, kind, *options):
    """Exports, moves the folder, and returns the main file and the answer."""
    answer = robot("convert", f"out/robot.{kind}", *options)
    folder = Path(tempfile.mkdtemp(dir=robot.cli.folder), "moved")
    path = (robot.cli.folder / "out").rename(folder) / f"robot.{kind}"

    assert answer["mujoco"]["loaded"], answer["mujoco"]
    if kind == "urdf":
        subprocess.run(["check_urdf", path], check=True, capture_output=True)
    return path, answer


def read_state(text):
    state = SimpleNamespace(bodies={}, joints={}, dynamics={}, contacts={},
                            vertices=defaultdict(list))

    for kind, name, *fields in (line.split("\t") for line in text.splitlines()):
        if kind == "contact":
            state.contacts[frozenset([name, fields[0]])] = float(fields[1])
        elif kind == "joint":
            state.joints[name], *state.dynamics[name] = map(float, fields)
        elif kind == "vertex":
            state.vertices[name].append([1000 * float(field) for field in fields])
        else:
            state.bodies[name] = read_body([float(field) for field in fields])
    return state


def read_body(row):
    """In the units of mortise-cli."""
    moments, axes = row[11:14], [row[14:17], row[17:20], row[20:23]]

    return SimpleNamespace(
        frame=[1000 * value for value in row[:3]] + row[4:7] + row[3:4],
        mass=row[7], centre=[1000 * value for value in row[8:11]],
        inertia=[sum(m * a * b for m, a, b in zip(moments, u, v)) for u in axes for v in axes])


def probe(path, *words):
    """The state at each "show" of probe.c."""
    result = subprocess.run([os.environ["MORTISE_PROBE"], path, *map(str, words)], cwd=path.parent,
                            capture_output=True, encoding="utf-8", check=False)

    assert result.returncode == 0, result.stdout[-1000:] + result.stderr
    return [read_state(text) for text in result.stdout.split("\n\n")[:-1]]


def peer(library):
    """The program that prints what the library reads. -Dpeers=enabled makes sure of those that
    Debian has, and build-aux/try-consumers of the others."""
    return os.environ.get("MORTISE_" + library.upper()) or pytest.skip(f"there is no {library}")


def urdfdom(path):
    """The facts that urdfdom reads, by key: each a text or a list of numbers."""
    text = subprocess.check_output([peer("urdfdom"), path], encoding="utf-8")
    rows = (line.split("\t") for line in text.splitlines())

    return {key: values[0][1:-1] if values and values[0][0] == "'" else list(map(float, values))
            for key, *values in rows}


def check_same_robot(source, path):
    """To urdfdom. Only the files of meshes may differ."""
    old, new = urdfdom(source), urdfdom(path)

    assert sorted(new) == sorted(old)
    for key, fact in old.items():
        least = 1e-18 if key.endswith("/inertial") else 1e-9
        assert new[key] == (fact if isinstance(fact, str) else approx(fact, 1e-9, least)), key


def gazebo(path):
    """The <model> that Gazebo's parser makes of a URDF."""
    result = subprocess.run([peer("sdformat"), path], capture_output=True,
                            encoding="utf-8", check=False, env={**os.environ, "HOME": path.parent})

    assert result.returncode == 0, result.stderr
    return ElementTree.fromstring(result.stdout).find("model")


def joint_name(path, name):
    """What an export calls a joint."""
    return f"{name}_joint" if path.suffix == ".urdf" and name not in named(path, "joint") else name


def extent(points):
    """The lowest and the highest corner, as six numbers."""
    return approx([pick(values) for pick in (min, max) for values in zip(*points)], abs=1e-3)


def to_si(joint, value):
    return value / 1000 if joint["type"] == "prismatic" else radians(value)


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def shifted(frame, point):
    """The frame, moved to one of its own points."""
    once = cross(frame[3:6], point)
    twice = cross(frame[3:6], once)

    return [frame[i] + point[i] + 2 * (frame[6] * once[i] + twice[i]) for i in range(3)] + frame[3:]


def link_origins(robot):
    """A URDF link lies on its joint's axis."""
    return {joint.get("child"): numbers(joint, "pivot")
            for joint in ElementTree.parse(robot.path).findall("joint[@pivot]")
            if joint.get("type") in ("revolute", "continuous")
            and hypot(*cross(numbers(joint, "pivot"),
                             numbers(joint, "axis") if joint.get("axis") else (0, 0, 1))) > 1e-9}


def settings(robot, path, pose):
    """The probe's words for a pose, with the followers worked out here."""
    known = joints(robot)

    def value(name):
        coupling = known[name].get("coupling")
        return pose[name] if not coupling else coupling["offset"] + sum(
            ratio * value(leader) for leader, ratio in coupling["leaders"].items())

    return flat(("set", joint_name(path, name), to_si(joint, value(name)))
                for name, joint in known.items() if "value" in joint)


def check_random_poses(robot, path, count=3):
    draw = random.Random(1)
    origins = link_origins(robot) if path.suffix == ".urdf" else {}
    poses = [{name: draw.uniform(*joint.get("limits", (-180, 180)))
              for name, joint in joints(robot).items()
              if "value" in joint and "coupling" not in joint} for _ in range(count)]
    states = probe(path, *flat([*settings(robot, path, pose), "show"] for pose in poses))

    for pose, state in zip(poses, states, strict=True):
        frames = robot.frames(*(f"{name}={value}" for name, value in pose.items()))

        check_frames({name: body.frame for name, body in state.bodies.items()},
                     {name: shifted(frame, origins.get(name, (0, 0, 0)))
                      for name, frame in frames.items()})


def check_masses(robot, path, names):
    """To one part in a million. MuJoCo itself finds a URDF's principal axes a little less well."""
    state, = probe(path, *settings(robot, path, robot("pose")["joints"]), "show")
    share, least = (2e-6, 2e-12) if path.suffix == ".urdf" else (1e-6, 0)

    for name in names:
        ours, theirs = robot("mass", name), state.bodies[name]
        inertia = flat(ours["inertia"])

        assert theirs.mass == approx(ours["mass"], rel=1e-6, abs=0), name
        assert dist(theirs.centre, ours["centre"]) < 1e-3, name
        assert theirs.inertia == approx(inertia, abs=share * max(inertia) + least), name


def inertial(link):
    """Of a URDF's link: the mass, and then ixx, iyy, izz, ixy, ixz and iyz."""
    return [float(link.find("inertial/mass").get("value")),
            *(float(link.find("inertial/inertia").get(name))
              for name in ("ixx", "iyy", "izz", "ixy", "ixz", "iyz"))]


def findings(answer, *kinds):
    """The kind and the part of each of these kinds, or else of each that asks for a look."""
    return [(finding["kind"], finding["part"]) for finding in answer["findings"]
            if (finding["kind"] in kinds if kinds else finding["kind"] not in ("renamed",
                                                                               "filled-in"))]


def named(path, tag):
    """The elements at the top of a URDF, by name."""
    return {element.get("name"): element for element in ElementTree.parse(path).findall(tag)}
