"""Compares a robot with the links and joints that sdformat-probe or usd_probe.py lists."""

import random
from math import cos, dist, pi, remainder, sin
from types import SimpleNamespace

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import cross, shifted, to_si
from support.paths import CORPUS, TOP
from support.robots import check_frames, joints

EXAMPLES = CORPUS / "robots" / "example-robot-data" / "robots"
REAL = {"so101": CORPUS / "robots" / "so101" / "so101_new_calib.urdf",
        "panda": EXAMPLES / "panda_description" / "urdf" / "panda.urdf",
        "pr2": EXAMPLES / "pr2_description" / "urdf" / "pr2.urdf"}
SAMPLES = {path.relative_to(TOP / "models").as_posix(): path
           for path in sorted((TOP / "models").rglob("*.xml"))}

each_robot = pytest.mark.parametrize("name", [*SAMPLES, *REAL])


def open_robot(cli, name):
    path = {**SAMPLES, **REAL}[name]
    return Robot(cli, path) if path.exists() else pytest.skip("there is no corpus")


def read_listing(text):
    """In the units of mortise-cli, but for the joints' values. A loop's joint comes last."""
    listing = SimpleNamespace(links={}, joints={}, loops=[], errors=[], counts={})

    for kind, name, *rest in (line.split("\t") for line in text.splitlines() if "\t" in line):
        if kind == "link":
            row = list(map(float, rest))
            listing.links[name] = SimpleNamespace(
                frame=[1000 * value for value in row[:3]] + row[3:7], mass=row[7],
                centre=[1000 * value for value in row[8:11]], inertia=row[11:])
        elif kind == "joint":
            row = list(map(float, rest[3:]))
            joint = SimpleNamespace(name=name, parent=rest[0], child=rest[1], kind=rest[2:3],
                                    pivot=[1000 * value for value in row[:3]], axis=row[3:6],
                                    limits=row[6:8], value=row[8] if row else 0)
            if listing.joints.setdefault(joint.child, joint) is not joint:
                listing.loops.append(joint)
        elif kind == "count":
            listing.counts[name] = int(rest[0])
        else:
            listing.errors.append(name)
    return listing


def turn(frame, quaternion, pivot):
    vector, real = quaternion[:3], quaternion[3]
    spoke = [a - b for a, b in zip(frame, pivot)]

    return [*shifted([*pivot, *quaternion], spoke)[:3],
            *(real * own + frame[6] * other + both
              for own, other, both in zip(frame[3:6], vector, cross(vector, frame[3:6]))),
            real * frame[6] - sum(a * b for a, b in zip(vector, frame[3:6]))]


def find_frame(listing, name, changes):
    """By the product of exponentials."""
    frame = listing.links[name].frame

    while joint := listing.joints.get(name):
        change = changes.get(name, 0)
        if joint.kind == ["slides"]:
            frame = [a + 1000 * change * b for a, b in zip(frame, joint.axis)] + frame[3:]
        elif joint.kind:
            frame = turn(frame, [sin(change / 2) * a for a in joint.axis] + [cos(change / 2)],
                         joint.pivot)
        name = joint.parent if joint.parent != name else None
    return frame


def check_listing(robot, listing, zeros=()):
    """To 1 µm and 1 ppm. The joints in zeros count from their saved values."""
    known = joints(robot)
    hanging = {part["name"]: part["joint"] for part in robot("tree")["parts"] if "joint" in part}
    moving = {name: joint for name, joint in hanging.items() if "value" in joint}
    zero = {name: to_si(joint, joint["value"]) * (joint["name"] in zeros)
            for name, joint in moving.items()}
    draw = random.Random(1)

    for name, joint in moving.items():
        assert listing.joints[name].parent == joint["parent"]
        if "limits" in joint:
            assert listing.joints[name].limits == approx(
                [to_si(joint, limit) - zero[name] for limit in joint["limits"]], abs=1e-6), name
        else:
            assert listing.joints[name].limits[1] > 1e9

    for reach in 0, 0.3, 1:
        free = robot("pose")["joints"] if not listing.loops or reach < 1 else {}
        pose = {name: value + reach * draw.random() * (
            draw.choice(known[name].get("limits", [-180, 180])) - value)
            for name, value in free.items()}
        posed = Robot(robot.cli, robot.cli.folder / "posed.xml")
        robot("convert", posed.path, "--force")
        words = [f"{name}={value}" for name, value in pose.items()]
        frames = posed("pose", *words, "--save")["frames"]
        changes = {part["name"]: to_si(part["joint"], part["joint"]["value"]) - zero[part["name"]]
                   - listing.joints[part["name"]].value
                   for part in posed("tree")["parts"] if part["name"] in moving}

        check_frames({name: find_frame(listing, name, changes) for name in listing.links},
                     {name: frames[name] for name in listing.links})
        if reach == 0:
            check_masses(robot, listing, changes)


def check_masses(robot, listing, changes):
    """Only a link that has not turned since it was written has its tensor in the same axes."""
    assert sum(link.mass for link in listing.links.values()) > 0
    for name, link in list(listing.links.items())[::1 + len(listing.links) // 12]:
        ours = robot("mass", name)
        inertia = [entry for row in ours["inertia"] for entry in row]

        if ours["mass"] > 0:
            assert link.mass == approx(ours["mass"], rel=1e-6), name
        if ours["mass"] > 0 and all(abs(remainder(change, 2 * pi)) < 1e-6
                                    for change in changes.values()):
            assert dist(link.centre, ours["centre"]) < 1e-3, name
            assert link.inertia == approx(inertia, abs=1e-6 * max(inertia) + 2e-14), name
