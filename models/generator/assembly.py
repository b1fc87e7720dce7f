"""Parts and joints, and their XML in the very form that Mortise saves."""

from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from shapes import ORIGIN, numbers
from solids import Point

X: Point = (1, 0, 0)
Y: Point = (0, 1, 0)
Z: Point = (0, 0, 1)


@dataclass(frozen=True)
class Coupling:
    """A joint's value is the offset plus each leader's value times its ratio."""

    leaders: dict[str, float]
    offset: float = 0


@dataclass(frozen=True)
class Joint:
    """Its axis runs through the child's origin, and is given in the child's frame."""

    name: str
    parent: str
    kind: str = "fixed"
    axis: Point = Z
    limits: tuple[float, float] | None = None
    passive: bool = False
    coupling: Coupling | None = None


@dataclass(frozen=True)
class Gear:
    """About z, with its middle on the part's origin and a tooth on x."""

    teeth: int
    module: float
    width: float
    inner: bool = False


@dataclass(frozen=True)
class Part:
    """Placed in its parent's frame, or in the world if it has no joint."""

    name: str
    file: str | None
    joint: Joint | None = None
    at: Point = ORIGIN
    rotate: Point = ORIGIN
    role: str | None = None
    rank: int | None = None
    gear: Gear | None = None
    friction: float | None = None
    force: Point = ORIGIN


@dataclass(frozen=True)
class Assembly:
    parts: list[Part]
    pose: dict[str, float] = field(default_factory=dict)
    floor: float | None = None

    # A hinge about z that closes a loop: its two parts, and its pivot in the frame of each.
    loop: dict[str, Point] = field(default_factory=dict)

    # The joint that the timeline moves, and its value at each time.
    timeline: tuple[str, dict[float, float]] | None = None


def _element(tag: str, children: list[str], **attributes: str | None) -> list[str]:
    given = (f"{name}={quoteattr(value)}" for name, value in attributes.items() if value)
    opening = " ".join([tag, *given])
    if not children:
        return [f"<{opening}/>"]
    return [f"<{opening}>", *(f"  {line}" for line in children), f"</{tag}>"]


def _unless(default: Point, vector: Point) -> str | None:
    return None if vector == default else numbers(*vector)


def _placement(part: Part) -> dict[str, str | None]:
    return {"at": _unless(ORIGIN, part.at), "rotate": _unless(ORIGIN, part.rotate)}


def _mesh(file: str) -> list[str]:
    # A glTF file declares its unit, and a VRML file does not.
    return _element("mesh", [], file=file, unit="mm" if file.endswith(".wrl") else None)


def _slot(gear: Gear) -> list[str]:
    return _element("slot", [], type="inner-gear" if gear.inner else "gear", teeth=str(gear.teeth),
                    module=numbers(gear.module), length=numbers(gear.width))


def _part(part: Part) -> list[str]:
    children = (_mesh(part.file) if part.file else []) + (_slot(part.gear) if part.gear else [])
    return _element("part", children, name=part.name, role=part.role,
                    **({} if part.joint else _placement(part)),
                    friction=None if part.friction is None else numbers(part.friction),
                    force=_unless(ORIGIN, part.force),
                    rank=None if part.rank is None else str(part.rank))


def _joint(joint: Joint, child: Part) -> list[str]:
    return _element("joint", [], name=joint.name,
                    type=None if joint.kind == "fixed" else joint.kind,
                    parent=joint.parent, child=child.name, **_placement(child),
                    axis=_unless(Z, joint.axis),
                    limits=numbers(*joint.limits) if joint.limits else None,
                    passive="true" if joint.passive else None)


def _coupling(joint: str, coupling: Coupling) -> list[str]:
    leaders = [line for leader, ratio in coupling.leaders.items()
               for line in _element("leader", [], joint=leader, ratio=f"{ratio:.12g}")]
    return _element("coupling", leaders, joint=joint,
                    offset=numbers(coupling.offset) if coupling.offset else None)


def _loop(pivots: dict[str, Point]) -> list[str]:
    ends = [line for part, pivot in pivots.items()
            for line in _element("end", [], part=part, pivot=_unless(ORIGIN, pivot))]
    return _element("loop", ends) if ends else []


def _timeline(joint: str, values: dict[float, float]) -> list[str]:
    rows = [line for time, value in values.items()
            for line in _element("row", [], time=numbers(time), values=numbers(value))]
    return _element("timeline", _element("column", [], joint=joint) + rows)


def encode(assembly: Assembly) -> bytes:
    parts: list[str] = []
    joints: list[str] = []
    couplings: list[str] = []
    values: list[str] = []
    for part in assembly.parts:
        parts += _part(part)
        if part.joint:
            joints += _joint(part.joint, part)
            if part.joint.coupling:
                couplings += _coupling(part.joint.name, part.joint.coupling)
            if value := assembly.pose.get(part.joint.name):
                values += _element("set", [], joint=part.joint.name, value=numbers(value))

    pose = _element("pose", values) if values else []
    floor = None if assembly.floor is None else numbers(assembly.floor)
    timeline = _timeline(*assembly.timeline) if assembly.timeline else []
    children = parts + joints + couplings + _loop(assembly.loop) + pose + timeline
    root = _element("assembly", children, version="1", floor=floor)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *root, ""]).encode()
