"""A servo arm as a CAD program exports it: bodies in sub-assemblies, and no joints."""

from plates import circle, plate
from shapes import AMBER, GRAPHITE, SHELL, STEEL, TEAL, Node, Paint, Shape
from solids import Outline, Point, Solid, arc, box, lathe, rounded_rectangle

# The pose that it is drawn in, in degrees.
PAN, SHOULDER, ELBOW, WRIST = -25, 25, 70, 35

UPPER_ARM, FOREARM, HAND = 105, 90, 36
SHOULDER_HEIGHT = 48

# A servo turns about z. Its case lies along -x, and is held through two holes there.
CASE, HORN, CHEEK = 15, 18, 21
MOUNTS: Outline = [(-25, -7), (-25, 7)]
BOLT_CIRCLE = arc(0, 0, 6, 45, 315, 3)

UPSIDE_DOWN: Point = (180, 0, 0)


def _body(name: str, paint: Paint, *solids: Solid) -> Node:
    return Node(name, shapes=tuple(Shape(paint, solid) for solid in solids))


def _holes(diameter: float, places: Outline, shift: float = 0) -> list[Outline]:
    return [circle(diameter, x + shift, y, 16) for x, y in places]


def _rectangle(x: float, half: float) -> Outline:
    return [(x + half, -half), (x + half, half), (x - half, half), (x - half, -half)]


def _screw(thread: float, length: float) -> Node:
    """Its head lies on z = 0."""
    shank, head = thread / 2, 0.9 * thread
    profile = [(shank, -length), (shank, 0), (head, 0), (head, 0.6 * thread),
               (0.8 * head, 0.8 * thread)]
    return _body(f"Screw M{thread:g}x{length:g}", STEEL, lathe(profile, 16))


def _tube(name: str, paint: Paint, diameter: float, length: float, sides: int) -> Node:
    """For a thread of 3 mm. It hangs from z = 0."""
    return _body(name, paint, plate(circle(diameter, sides=sides), _holes(3, [(0, 0)]), -length, 0))


def _servo(angle: float) -> Node:
    outline = [(x - 10, y) for x, y in rounded_rectangle(21, 11, 3, 4)]
    case = plate(outline, [circle(6.2), *_holes(3.2, MOUNTS)], -CASE, CASE)
    discs = [plate(circle(18, sides=32), _holes(2, BOLT_CIRCLE), low, low + 2.8)
             for low in (-HORN, HORN - 2.8)]
    shaft = lathe([(3, -HORN + 1), (3, HORN - 1)], 24)
    horn = _body("Horn", STEEL, shaft, *discs).placed(rotate=(0, 0, angle))
    return Node("Servo", (_body("Case", GRAPHITE, case), horn))


def _horn_screws(face: float) -> list[Node]:
    screw = _screw(2, 5)
    return [screw.placed((x, y, face), UPSIDE_DOWN if face < 0 else (0, 0, 0))
            for x, y in BOLT_CIRCLE]


def _through_bolts(x: float, spacers: bool = True) -> list[Node]:
    """Hold what stands between two cheeks, by its MOUNTS about x."""
    spacer = _tube("Spacer", SHELL, 6, HORN - CASE, 16)
    stack = [(_screw(3, 46), CHEEK), (_tube("Nut M3", STEEL, 6.3, 2.4, 6), -CHEEK),
             *([(spacer, HORN), (spacer, -CASE)] if spacers else [])]
    return [body.placed((x + dx, y, z)) for dx, y in MOUNTS for body, z in stack]


def _cheeks(length: float, paint: Paint) -> list[Node]:
    """Two plates on the horns of a servo, which reach the MOUNTS of what stands at `length`."""
    outline = [*arc(0, 0, 13, 90, 270, 16), (length - 19, -13), (length - 19, 13)]
    holes = _holes(2.2, BOLT_CIRCLE) + _holes(3.2, MOUNTS, length)
    cheek = _body("Cheek", paint, plate(outline, holes, HORN, CHEEK))
    return [cheek, cheek.placed(rotate=UPSIDE_DOWN), *_horn_screws(CHEEK), *_horn_screws(-CHEEK)]


def _gripper() -> Node:
    """Two fingers slide on a square rail."""
    reach = HAND + 25
    block = plate([(28, -11), (44, -11), (44, 11), (28, 11)], _holes(3.2, MOUNTS, reach),
                  -HORN, HORN)
    palm = _body("Palm", GRAPHITE, block, box((43, -4, -3), (55, 4, 3)),
                 box((50, -4, -34), (58, 4, 34)))
    outline: Outline = [(46, -8), (62, -8), (96, -3), (96, 3), (62, 8), (46, 8)]
    finger = _body("Finger", AMBER, plate(outline, [_rectangle(54, 4.1)], 12, 21))
    return Node("Gripper", (*_cheeks(reach, TEAL), *_through_bolts(reach, spacers=False), palm,
                            finger, finger.placed(rotate=UPSIDE_DOWN)))


def _link(name: str, length: float, paint: Paint, then: Node, angle: float) -> Node:
    return Node(name, (*_cheeks(length, paint), *_through_bolts(length),
                       _servo(angle).placed((length, 0, 0)),
                       then.placed((length, 0, 0), (0, 0, angle))))


def _turret(arm: Node) -> Node:
    """Stands on z = 0, and holds the shoulder's servo upright between two cheeks."""
    table = plate(circle(56, sides=48), _holes(2.2, BOLT_CIRCLE), 0, 3)
    foot = 2.0 - SHOULDER_HEIGHT
    outline: Outline = [(foot, -13), (-19, -13), (-19, 13), (foot, 13)]
    cheeks = [plate(outline, _holes(3.2, MOUNTS), low, low + 3)
              .mapped(lambda x, y, z: (y, z, x + SHOULDER_HEIGHT)) for low in (HORN, -CHEEK)]
    shoulder = Node("Shoulder", (_servo(SHOULDER), *_through_bolts(0),
                                 arm.placed(rotate=(0, 0, SHOULDER))))
    return Node("Turret", (_body("Table", TEAL, table, *cheeks), *_horn_screws(3),
                           shoulder.placed((0, 0, SHOULDER_HEIGHT), (-90, -90, 0))))


def _base() -> Node:
    """The middle of its servo is at z = 0."""
    outline = [(x - 10, y) for x, y in rounded_rectangle(48, 40, 10, 6)]
    corners = [(x, y) for x in (-48.0, 28.0) for y in (-30.0, 30.0)]
    foot = plate(outline, _holes(3, MOUNTS) + _holes(5, corners), -CHEEK - 6, -CHEEK)
    stack = [(_screw(3, 40), CASE), (_tube("Post", SHELL, 7, CHEEK - CASE, 16), -CASE)]
    return Node("Base", (_body("Foot", SHELL, foot), _servo(PAN),
                         *(body.placed((x, y, z)) for x, y in MOUNTS for body, z in stack)))


def product(upper_arm: float = UPPER_ARM) -> Node:
    forearm = _link("Forearm", FOREARM, SHELL, _gripper(), WRIST)
    turret = _turret(_link("Upper Arm", upper_arm, TEAL, forearm, ELBOW))
    return Node("Arm", (_base(), turret.placed((0, 0, HORN), (0, 0, PAN))), at=(0, 0, CHEEK + 6))
