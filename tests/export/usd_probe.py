"""Lists what OpenUSD reads in a file, as sdformat-probe does. It shares no code with Mortise.

Usage: usd_probe.py FILE
"""

import sys
from math import atan2, radians

from pxr import Gf, Usd, UsdGeom, UsdPhysics, UsdValidation


def say(*fields):
    print(*fields, sep="\t")


def title(prim):
    return prim.GetDisplayName() or prim.GetName()


def place(prim):
    return UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(Usd.TimeCode.Default())


def frame(at, turn):
    return Gf.Matrix4d().SetRotate(Gf.Quatd(turn).GetNormalized()).SetTranslateOnly(Gf.Vec3d(at))


def list_link(prim):
    pose, body = place(prim), UsdPhysics.MassAPI(prim)
    turn = pose.ExtractRotationQuat()
    numbers = [0] * 13

    if body:
        axes = frame(body.GetCenterOfMassAttr().Get(), body.GetPrincipalAxesAttr().Get()) * pose
        moments = body.GetDiagonalInertiaAttr().Get()
        numbers = [body.GetMassAttr().Get(), *axes.ExtractTranslation(),
                   *(sum(moments[n] * axes[n][i] * axes[n][k] for n in range(3))
                     for i in range(3) for k in range(3))]
    elif prim.GetParent().GetParent().GetParent():
        say("joint", "", title(prim.GetParent()), title(prim))
    say("link", title(prim), *pose.ExtractTranslation(), *turn.imaginary, turn.real, *numbers)


def find_end(joint, side):
    prim = joint.GetPrim()
    bodies = [prim.GetStage().GetPrimAtPath(path)
              for path in prim.GetRelationship(f"physics:body{side}").GetTargets()]
    local = frame(*(prim.GetAttribute(f"physics:local{what}{side}").Get()
                    for what in ("Pos", "Rot")))

    return (title(bodies[0]), local * place(bodies[0])) if bodies else ("world", local)


def list_joint(prim):
    """The last number is the value that the two bodies' places amount to."""
    (parent, near), (child, far) = (find_end(UsdPhysics.Joint(prim), side) for side in (0, 1))
    if prim.IsA(UsdPhysics.FixedJoint):
        assert Gf.IsClose(near, far, 1e-6), prim
        return say("joint", title(prim), parent, child)

    axis = "XYZ".index(prim.GetAttribute("physics:axis").Get())
    limits = [prim.GetAttribute(f"physics:{end}Limit").Get() for end in ("lower", "upper")]
    motion = far * near.GetInverse()
    turn, slides = motion.ExtractRotationQuat(), prim.IsA(UsdPhysics.PrismaticJoint)
    value = motion[3][axis] if slides else 2 * atan2(turn.imaginary[axis], turn.real)

    return say("joint", title(prim), parent, child, "slides" if slides else "turns",
               *near.ExtractTranslation(), *near.GetRow3(axis),
               *(limits if slides else map(radians, limits)), value)


def main(path):
    stage = Usd.Stage.Open(path)
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    physics = UsdPhysics.LoadUsdPhysicsFromRange(stage, ["/"])

    assert any("Physics" in validator.GetMetadata().name for validator in validators)
    for error in UsdValidation.ValidationContext(validators).Validate(stage):
        say("error", error.GetMessage())
    for kind, (paths, _) in physics.items():
        say("count", str(kind).rpartition(".")[2], len(paths))

    for prim in Usd.PrimRange(stage.GetDefaultPrim()):
        if prim.IsA(UsdGeom.Xform) and prim != stage.GetDefaultPrim():
            list_link(prim)
        elif prim.IsA(UsdPhysics.Joint):
            list_joint(prim)


if __name__ == "__main__":
    main(sys.argv[1])
