"""The service robot: its part files, its chain of joints, and the kit to build its arm from."""

import math
from dataclasses import replace
from functools import cache

import arm
import body
from assembly import Y, Z, Assembly, Joint, Part
from fittings import PLAY
from shapes import Shape
from solids import Point

ABOUT_FACE: Point = (0, 0, 180)
LYING: Point = (0, -90, 0)
TORSO_LEVEL = 477.5

GREETING: dict[str, float] = {
    "lift": 20, "head pan": -14, "head tilt": 4, "tray swing": -8,
    "shoulder pan": -25, "shoulder lift": -50, "arm twist": 10, "elbow": -70,
    "forearm twist": 10, "wrist bend": 15, "wrist twist": -35,
    "left finger": 10, "right finger": 10,
}


@cache
def meshes() -> dict[str, list[Shape]]:
    return {
        "parts/base.glb": body.base(),
        "parts/wheel.wrl": body.wheel(),
        "parts/caster.wrl": body.caster(),
        "parts/roller.wrl": body.roller(),
        "parts/lidar.wrl": body.lidar(),
        "parts/torso.glb": body.torso(),
        "parts/neck.wrl": body.neck(),
        "parts/head.glb": body.head(),
        "parts/mount.glb": arm.mount(),
        "parts/tray.glb": arm.tray(),
        "parts/cup.glb": body.cup(),
        "parts/shoulder.wrl": arm.twisting_link(44, arm.SHOULDER, 44),
        "parts/upper-arm.glb": arm.bending_link(44, arm.UPPER_ARM, 41),
        "parts/elbow-fork.wrl": arm.twisting_link(41, arm.ELBOW_FORK, 40),
        "parts/forearm.glb": arm.bending_link(40, arm.FOREARM, 35),
        "parts/wrist-fork.wrl": arm.twisting_link(35, arm.WRIST_FORK, 32),
        "parts/cuff.wrl": arm.bending_link(32, arm.CUFF, 30),
        "parts/palm.glb": arm.palm(),
        "parts/finger.wrl": arm.finger(),
    }


def _hinge(name: str, parent: str, axis: Point, low: float, high: float) -> Joint:
    return Joint(name, parent, "revolute", axis, (low, high))


def _casters() -> list[Part]:
    swivel = body.UNDERSIDE - PLAY
    parts = []
    for end, x in (("front", 180), ("rear", -180)):
        caster, roller = f"{end} caster", f"{end} roller"
        parts += [
            Part(caster, "parts/caster.wrl", Joint(caster, "base", "continuous"), (x, 0, swivel)),
            Part(roller, "parts/roller.wrl", Joint(roller, caster, "continuous", Y),
                 (-body.CASTER_TRAIL, 0, body.CASTER_RADIUS - swivel)),
        ]
    return parts


def _body() -> list[Part]:
    mount_height = body.SHOULDER_HEIGHT - arm.MOUNT_HEIGHT
    return [
        Part("base", "parts/base.glb"),
        Part("torso", "parts/torso.glb", Joint("lift", "base", "prismatic", Z, (0, 150)),
             (0, 0, TORSO_LEVEL)),
        Part("neck", "parts/neck.wrl", _hinge("head pan", "torso", Z, -120, 120),
             (0, 0, body.TORSO_HEIGHT + PLAY)),
        Part("head", "parts/head.glb", _hinge("head tilt", "neck", Y, -25, 25),
             (0, 0, body.NECK_HEIGHT)),
        Part("arm mount", "parts/mount.glb", Joint("arm mount", "torso"),
             (0, -body.SHOULDER_OFFSET, mount_height)),
        Part("tray mount", "parts/mount.glb", Joint("tray mount", "torso"),
             (0, body.SHOULDER_OFFSET, mount_height)),
        Part("tray", "parts/tray.glb", _hinge("tray swing", "tray mount", Z, -20, 90)),
        Part("cup", "parts/cup.glb", Joint("cup", "tray"),
             (arm.TRAY_REACH + 10, 0, PLAY - arm.TRAY_DROP), (0, 0, 110)),
    ]


def _running_gear() -> list[Part]:
    return [
        Part("left wheel", "parts/wheel.wrl", Joint("left wheel", "base", "continuous", Y),
             (0, body.WHEEL_OFFSET, body.WHEEL_RADIUS)),
        Part("right wheel", "parts/wheel.wrl",
             Joint("right wheel", "base", "continuous", (0, -1, 0)),
             (0, -body.WHEEL_OFFSET, body.WHEEL_RADIUS), ABOUT_FACE),
        *_casters(),
        Part("lidar", "parts/lidar.wrl", Joint("lidar", "base"), (172, 0, body.DECK + PLAY)),
    ]


def _arm() -> list[Part]:
    def finger(name: str, side: int, rotate: Point) -> Part:
        slide = Joint(name, "palm", "prismatic", Y, (-arm.FINGER_TRAVEL, arm.FINGER_TRAVEL))
        return Part(name, "parts/finger.wrl", slide, (0, side * arm.FINGER_OFFSET, -arm.PALM),
                    rotate)

    return [
        Part("shoulder", "parts/shoulder.wrl", _hinge("shoulder pan", "arm mount", Z, -170, 170)),
        Part("upper arm", "parts/upper-arm.glb", _hinge("shoulder lift", "shoulder", Y, -100, 100),
             (0, 0, -arm.SHOULDER)),
        Part("elbow fork", "parts/elbow-fork.wrl", _hinge("arm twist", "upper arm", Z, -170, 170),
             (0, 0, -arm.UPPER_ARM)),
        Part("forearm", "parts/forearm.glb", _hinge("elbow", "elbow fork", Y, -100, 100),
             (0, 0, -arm.ELBOW_FORK)),
        Part("wrist fork", "parts/wrist-fork.wrl", _hinge("forearm twist", "forearm", Z, -170, 170),
             (0, 0, -arm.FOREARM)),
        Part("cuff", "parts/cuff.wrl", _hinge("wrist bend", "wrist fork", Y, -90, 90),
             (0, 0, -arm.WRIST_FORK)),
        Part("palm", "parts/palm.glb", _hinge("wrist twist", "cuff", Z, -170, 170),
             (0, 0, -arm.CUFF)),
        finger("left finger", 1, (0, 0, 0)),
        finger("right finger", -1, ABOUT_FACE),
    ]


def _laid_out(part: Part, place: int) -> Part:
    """The part on the floor to the robot's right, in rows of three."""
    shapes = meshes()[part.file or ""]
    lowest = min(x + shape.at[0] for shape in shapes for x, _, _ in shape.solid.points)
    row, column = divmod(place, 3)
    at = (240 * column - 280, -400 - 160 * row, math.ceil(-lowest))
    return replace(part, joint=None, at=at, rotate=LYING)


def assemblies() -> dict[str, Assembly]:
    tool = Part("tool point", None, Joint("tool point", "palm"), (0, 0, -arm.PALM - arm.GRIP_DEPTH))
    kit = [_laid_out(part, place) for place, part in enumerate(_arm())]
    return {
        "service-robot.xml":
            Assembly([*_body(), *_arm(), tool, *_running_gear()], GREETING, floor=0),
        "loose-parts.xml": Assembly([*_body(), *kit, tool, *_running_gear()], floor=0),
    }
