"""The planar arm of the textbooks. Its links lie at different heights, so each turns freely."""

from assembly import Assembly, Joint, Part
from shapes import AMBER, GRAPHITE, SHELL, STEEL, TEAL, Shape, painted
from solids import box, disc

UPPER_ARM = 300
FOREARM = 200

# The forearm's height above the upper arm, and the floor's below the tip.
STEP = 26
FLOOR = -90


def base() -> list[Shape]:
    return [*painted(SHELL, disc(70, FLOOR, FLOOR + 14, 4)),
            *painted(GRAPHITE, disc(26, FLOOR + 13, -STEP - 10.5, 2))]


def upper_arm() -> list[Shape]:
    return [*painted(TEAL, disc(32, -10, 10, 2), box((0, -18, -7), (UPPER_ARM, 18, 7)),
                     disc(26, -10, 10, 2).moved(UPPER_ARM)),
            *painted(STEEL, disc(14, 9, STEP - 8.5).moved(UPPER_ARM))]


def forearm() -> list[Shape]:
    return painted(AMBER, disc(24, -8, 8, 2), box((0, -12, -5), (FOREARM, 12, 5)),
                   disc(15, -8, 8, 2).moved(FOREARM))


def meshes() -> dict[str, list[Shape]]:
    return {"parts/base.glb": base(), "parts/upper-arm.glb": upper_arm(),
            "parts/forearm.glb": forearm()}


def assemblies() -> dict[str, Assembly]:
    parts = [
        Part("base", "parts/base.glb", role="fixed"),
        Part("upper arm", "parts/upper-arm.glb", Joint("shoulder", "base", "continuous"),
             (0, 0, -STEP)),
        Part("forearm", "parts/forearm.glb", Joint("elbow", "upper arm", "continuous"),
             (UPPER_ARM, 0, STEP)),
        Part("tip", None, Joint("tip", "forearm"), (FOREARM, 0, 0)),
    ]
    return {"planar-arm.xml": Assembly(parts, {"shoulder": 30, "elbow": 60}, FLOOR)}
