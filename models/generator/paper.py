"""The two links of the paper's worked example, J3 and J4."""

from assembly import X, Assembly, Joint, Part
from shapes import TEAL, VIOLET, Shape, painted
from solids import box


def meshes() -> dict[str, list[Shape]]:
    return {
        "j3.wrl": painted(TEAL, box((-40, -50, -60), (100, 50, 60))),
        "j4.wrl": painted(VIOLET, box((-40, -90, -30), (40, 90, 30))),
    }


def assemblies() -> dict[str, Assembly]:
    elbow = Joint("elbow", "J3", "revolute", X)
    return {"j3-j4.xml": Assembly([
        Part("J3", "j3.wrl", role="fixed"),
        Part("J4", "j4.wrl", elbow, at=(30, 0, 0), rotate=(-90, 0, 0)),
    ])}
