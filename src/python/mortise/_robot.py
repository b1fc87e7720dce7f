"""What a robot can do beside its operations, which are generated from their table."""

from __future__ import annotations

import math
import tempfile
import threading
import weakref
from ctypes import c_char_p
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import PRISMATIC, Error, checked, library
from ._words import File, arguments, option, run, spell_path

Floats = NDArray[np.float64]
Self = TypeVar("Self", bound="RobotBase")


class RobotBase:
    def __init__(self, handle: int, si: bool = False) -> None:
        if not isinstance(handle, int):
            raise TypeError("A robot comes from mortise.open() or mortise.new().")

        self._handle = handle
        self._lock = threading.RLock()

        self.si = si
        """Whether arrays hold metres and radians. Commands take millimetres and degrees."""

        # At exit, another thread may still be using it.
        weakref.finalize(self, library.mortise_close, handle).atexit = False

    @property
    def parts(self) -> list[str]:
        """The names of the parts, in the order of frames()."""
        with self._lock:
            library.mortise_catch_up(self._handle)
            return [library.mortise_part_name(self._handle, part).decode()
                    for part in range(library.mortise_part_count(self._handle))]

    @property
    def joints(self) -> list[str]:
        """The names of the joints that can be set, in the order of the values of a pose."""
        with self._lock:
            library.mortise_catch_up(self._handle)
            return [library.mortise_joint_name(self._handle, joint).decode()
                    for joint in self._number_joints()]

    @property
    def values(self) -> Floats:
        """The present pose: (joints,). Assign a whole row to change it."""
        return self._ask_joints(library.mortise_get_joint, 1)[:, 0]

    @values.setter
    def values(self, values: ArrayLike) -> None:
        with self._lock:
            row, shape = self._read(values)
            if shape:
                raise Error(f"A robot stands in one pose, but the array's shape is {row.shape}.")
            run(self._handle, b"pose", b"--at-once", b"--save", b"--",
                *arguments(dict(zip(self.joints, row))))

    @property
    def ranges(self) -> Floats:
        """The lower and upper limits: (joints, 2). Those of a continuous joint are infinite."""
        return self._ask_joints(library.mortise_joint_limits, 2)

    def frames(self, values: ArrayLike) -> Floats:
        """Forward kinematics: (n, joints) gives (n, parts, 7), and one row (parts, 7).

        A frame is x, y, z, and then the quaternion's x, y, z and w.
        """
        with self._lock:
            rows, shape = self._read(values)
            frames = np.empty((*shape, library.mortise_part_count(self._handle), 7))
            checked(library.mortise_frames(self._handle, rows.ctypes.data, math.prod(shape),
                                           frames.ctypes.data))
        if self.si:
            frames /= np.tile([1000] * 3 + [1.0] * 4, (frames.shape[-2], 1))
        return frames

    def collides(self, values: ArrayLike, *, adjacent: bool = False) -> NDArray[np.bool_]:
        """Whether anything collides in each pose: (n, joints) gives (n,).

        With adjacent, parts that a joint joins directly are tested too.
        """
        return self._check(library.mortise_collides, values, adjacent, np.bool_)

    def distances(self, values: ArrayLike, *, adjacent: bool = False) -> Floats:
        """The smallest gap in each pose: 0 if it collides, and infinity if no pair is tested."""
        gaps: Floats = self._check(library.mortise_distances, values, adjacent, np.float64)
        return gaps / 1000 if self.si else gaps

    def save(self, path: File, *, force: bool = False) -> None:
        """Saves it as an assembly. convert() writes the other formats.

        Without force, it spares a file of another format, and one that another program has changed.
        """
        with self._lock:
            library.mortise_catch_up(self._handle)
            checked(library.mortise_save(self._handle, spell_path(path), bool(force)))

    def copy(self: Self) -> Self:
        """A robot that is edited on its own. The two share their meshes, so this is cheap."""
        with self._lock:
            return type(self)(checked(library.mortise_copy(self._handle)), self.si)

    def __copy__(self: Self) -> Self:
        return self.copy()

    def __deepcopy__(self: Self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A robot cannot be pickled. Save it, and open that in the other process.")

    def __repr__(self) -> str:
        return f"<mortise.Robot: {len(self.parts)} parts, {len(self.joints)} joints>"

    def _repr_png_(self) -> bytes | None:
        """Its picture in a notebook, or None where nothing can be drawn."""
        with self._lock, tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "robot.png")
            words = (c_char_p * 4)(b"render", b"--size=640,480", *option(b"-o", path))
            return path.read_bytes() if library.mortise_run(self._handle, words) == 0 else None

    def _number_joints(self) -> range:
        return range(library.mortise_joint_count(self._handle))

    def _get_units(self) -> Floats:
        """What one of each joint's units in an array is, in degrees or millimetres."""
        return np.array([1.0 if not self.si else 1000.0
                         if library.mortise_joint_type(self._handle, joint) == PRISMATIC
                         else math.degrees(1) for joint in self._number_joints()])

    def _ask_joints(self, function: Any, count: int) -> Floats:
        with self._lock:
            library.mortise_catch_up(self._handle)
            numbers = np.empty((len(self._number_joints()), count))
            for joint, row in enumerate(numbers):
                function(self._handle, joint, row.ctypes.data)
            numbers /= self._get_units()[:, np.newaxis]

        # It is a copy, so a change to an element would be lost.
        numbers.flags.writeable = False
        return numbers

    def _read(self, values: ArrayLike) -> tuple[Floats, tuple[int, ...]]:
        """The values as the library takes them, and the shape of an array of one for each pose."""
        rows = np.asarray(values, np.float64)
        count = len(self._number_joints())

        if rows.shape[-1:] != (count,):
            raise Error(f"A pose has a value for each of the robot's {count} joints, "
                        f"but the array's shape is {rows.shape}.")
        return np.ascontiguousarray(rows * self._get_units() if self.si else rows), rows.shape[:-1]

    def _check(self, function: Any, values: ArrayLike, adjacent: bool, kind: type) -> NDArray[Any]:
        with self._lock:
            rows, shape = self._read(values)
            results: NDArray[Any] = np.empty(shape, kind)
            checked(function(self._handle, rows.ctypes.data, results.size, bool(adjacent),
                             results.ctypes.data))
        return results[()]
