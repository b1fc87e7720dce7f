"""Parts and joints, and their XML in the very form that Mortise saves."""

from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from shapes import ORIGIN, numbers
from solids import Point

X: Point = (1, 0, 0)
Y: Point = (0, 1, 0)
Z: Point = (0, 0, 1)


@dataclass(frozen=True)
class Joint:
    """Its axis runs through the child's origin, and is given in the child's frame."""

    name: str
    parent: str
    kind: str = "fixed"
    axis: Point = Z
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Part:
    """Placed in its parent's frame, or in the world if it has no joint."""

    name: str
    file: str | None
    joint: Joint | None = None
    at: Point = ORIGIN
    rotate: Point = ORIGIN
    role: str | None = None


@dataclass(frozen=True)
class Assembly:
    parts: list[Part]
    pose: dict[str, float] = field(default_factory=dict)
    floor: float | None = None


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


def _part(part: Part) -> list[str]:
    return _element("part", _mesh(part.file) if part.file else [], name=part.name, role=part.role,
                    **({} if part.joint else _placement(part)))


def _joint(joint: Joint, child: Part) -> list[str]:
    return _element("joint", [], name=joint.name,
                    type=None if joint.kind == "fixed" else joint.kind,
                    parent=joint.parent, child=child.name, **_placement(child),
                    axis=_unless(Z, joint.axis),
                    limits=numbers(*joint.limits) if joint.limits else None)


def encode(assembly: Assembly) -> bytes:
    parts: list[str] = []
    joints: list[str] = []
    values: list[str] = []
    for part in assembly.parts:
        parts += _part(part)
        if part.joint:
            joints += _joint(part.joint, part)
            if value := assembly.pose.get(part.joint.name):
                values += _element("set", [], joint=part.joint.name, value=numbers(value))

    pose = _element("pose", values) if values else []
    floor = None if assembly.floor is None else numbers(assembly.floor)
    root = _element("assembly", parts + joints + pose, version="1", floor=floor)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *root, ""]).encode()
