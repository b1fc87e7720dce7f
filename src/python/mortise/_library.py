"""libmortise, as mortise.h declares it. ctypes lets other threads run during each call."""

import warnings
from ctypes import CDLL, POINTER, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

# The library looks for its converter beside its own file, and not beside a link to that.
library = CDLL(str((Path(__file__).parent / "lib" / "libmortise.so.1").resolve()))

_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "error": (c_char_p,),
    "open_with": (c_void_p, c_char_p, POINTER(c_char_p), POINTER(c_char_p)),
    "new": (c_void_p,),
    "copy": (c_void_p, c_void_p),
    "close": (None, c_void_p),
    "save": (c_int, c_void_p, c_char_p, c_int),
    "warnings": (c_char_p, c_void_p),
    "part_count": (c_int, c_void_p),
    "part_name": (c_char_p, c_void_p, c_int),
    "joint_count": (c_int, c_void_p),
    "joint_name": (c_char_p, c_void_p, c_int),
    "joint_type": (c_int, c_void_p, c_int),
    "joint_limits": (c_int, c_void_p, c_int, c_void_p),
    "get_joint": (c_int, c_void_p, c_int, c_void_p),
    "frames": (c_int, c_void_p, c_void_p, c_size_t, c_void_p),
    "collides": (c_int, c_void_p, c_void_p, c_size_t, c_int, c_void_p),
    "distances": (c_int, c_void_p, c_void_p, c_size_t, c_int, c_void_p),
    "run": (c_int, c_void_p, POINTER(c_char_p)),
    "catch_up": (c_int, c_void_p),
    "answer": (c_char_p, c_int),
}

for _name, (_result, *_parameters) in _PROTOTYPES.items():
    _function = getattr(library, "mortise_" + _name)
    _function.restype, _function.argtypes = _result, _parameters

PRISMATIC = 3
ANSWER_JSON, ANSWER_TEXT, ANSWER_WARNINGS = range(3)


class Error(Exception):
    """Bad input or a failed write: what makes mortise-cli exit with 2. Nothing has changed."""

    __module__ = "mortise"


class RobotWarning(UserWarning):
    """What mortise-cli prints as a warning."""

    __module__ = "mortise"


def checked(result: int | None) -> int:
    """What a function of the library returned, unless that says that it failed."""
    if result is None or result == -1:
        raise Error(library.mortise_error().decode())
    return result


def warn(lines: list[str], depth: int) -> None:
    for line in lines:
        warnings.warn(line, RobotWarning, depth)
