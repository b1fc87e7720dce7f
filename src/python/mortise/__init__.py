"""Builds and exports robots, drives their joints, and finds their collisions.

    robot = mortise.open("arm.urdf")
    robot.collides(values)
    robot.attach("hand", to="arm", joint="revolute", axis=(0, 0, 1))
    robot.save("arm.xml")

Each command of mortise-cli is a method of Robot or, if it takes no robot, a function here. Lengths
are in millimetres and angles in degrees, in the world frame, with z up.
"""

from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from os import PathLike as _PathLike

from ._library import Error as Error, RobotWarning as RobotWarning  # noqa: F401
from ._library import checked, library as _core, warn
from ._operations import *  # noqa: F401, F403
from ._operations import Robot as Robot
from ._words import Answer as Answer  # noqa: F401
from ._words import File, list_words, spell_argument, spell_path

__version__: str = _core.mortise_version().decode()


def open(path: File, *, si: bool = False, args: _Mapping[str, object] | None = None,
         package_path: File | _Iterable[File] = ()) -> Robot:
    """Opens an assembly, or a robot in URDF, xacro, MJCF, SDF or VRML.

    An invitation, or a file that holds one, joins that lab. Edits then go to its host at once.

    With si, arrays hold metres and radians. args are a xacro file's arguments, and package_path
    is one or more folders in which to look for packages.
    """
    folders = [package_path] if isinstance(package_path, str | bytes | _PathLike) else package_path
    handle = checked(_core.mortise_open_with(
        spell_path(path), list_words(spell_argument(*each) for each in (args or {}).items()),
        list_words(map(spell_path, folders))))
    robot = Robot(handle, si)

    warn(_core.mortise_warnings(handle).decode().splitlines(), 3)
    return robot


def new(*, si: bool = False, dh: File | None = None, modified: bool = False) -> Robot:
    """An assembly with no parts, or with the arm of the Denavit-Hartenberg table dh.

    With si, arrays hold metres and radians.
    """
    robot = Robot(_core.mortise_new(), si)

    if dh is not None or modified:
        robot.arm(dh=dh, modified=modified)
    return robot
