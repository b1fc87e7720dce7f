"""Builds and exports robots, drives their joints, and finds their collisions.

    robot = mortise.open("arm.urdf")
    robot.collides(values)
    robot.attach("hand", to="arm", joint="revolute", axis=(0, 0, 1))
    robot.save("arm.xml")

Each command of mortise-cli is a method of Robot or, if it takes no robot, a function here. Lengths
are in millimetres and angles in degrees, in the world frame, with z up.
"""

from ._library import Error as Error, RobotWarning as RobotWarning  # noqa: F401
from ._library import checked, library, warn
from ._operations import *  # noqa: F401, F403
from ._operations import Robot as Robot
from ._words import Answer as Answer  # noqa: F401
from ._words import File, spell_path

__version__: str = library.mortise_version().decode()


def open(path: File, *, si: bool = False) -> Robot:
    """Opens an assembly, a URDF or an OpenHRP robot. With si, arrays hold metres and radians."""
    handle = checked(library.mortise_open(spell_path(path)))
    robot = Robot(handle, si)

    warn(library.mortise_warnings(handle).decode().splitlines(), 3)
    return robot


def new(*, si: bool = False) -> Robot:
    """An assembly with no parts. With si, arrays hold metres and radians."""
    return Robot(library.mortise_new(), si)
