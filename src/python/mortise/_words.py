"""Turns Python's values into the words of a command, and runs that."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from ctypes import c_char_p
from numbers import Real
from typing import Any, Union

from ._library import ANSWER_JSON, ANSWER_TEXT, ANSWER_WARNINGS, Error, checked, library, warn

File = Union[str, "os.PathLike[str]"]
Vector = Iterable[float]
Formulas = Union[float, str, Iterable["Formulas"]]
Setting = Union[str, Mapping[str, float]]


class Answer(dict[str, Any]):
    """A command's JSON object."""

    __module__ = "mortise"

    ok: bool
    """False if the answer is no: what makes mortise-cli exit with 1."""

    text: str
    """The same answer, for people."""

    warnings: list[str]


def is_single(value: object) -> bool:
    return (isinstance(value, (str, bytes)) or not isinstance(value, Iterable)
            or getattr(value, "ndim", None) == 0)


def spell(value: Any) -> bytes:
    if not is_single(value):
        return b",".join(map(spell, value))
    if not isinstance(value, (str, bytes, os.PathLike)):
        return repr(float(value)).removesuffix(".0").encode()

    word = value.encode(errors="surrogateescape") if isinstance(value, str) else os.fsencode(value)
    if b"\0" in word:
        raise Error(f"{value!r} holds a null character.")
    return word


def spell_path(path: File | None) -> bytes | None:
    return None if path is None else spell(os.fsencode(path))


def spell_argument(name: str, value: object) -> bytes:
    """As xacro takes it: a list with spaces, and a truth in lower case."""
    values = [str(item).lower() if isinstance(item, bool) else item for item in each(value)]
    return spell(name) + b"=" + b" ".join(map(spell, values))


def list_words(words: Iterable[bytes | None]) -> Any:
    """A C array that ends with NULL."""
    items = list(words)
    return (c_char_p * (len(items) + 1))(*items)


def switch(name: bytes, is_on: bool) -> list[bytes]:
    return [name] if is_on else []


def option(name: bytes, *values: object) -> list[bytes]:
    return [name + b"=" + spell(value) for value in values if value is not None]


def each(values: Any) -> list[object]:
    """For an option that may be repeated: one value, or several."""
    return [values] if is_single(values) else list(values)


def each_vector(values: Any) -> list[object]:
    items = each(values)
    return [items] if items and isinstance(items[0], Real) else items


def arguments(*values: Any) -> Iterator[bytes]:
    """A mapping stands for JOINT=VALUE, and a list for its items."""
    for value in values:
        if isinstance(value, Mapping):
            yield from (spell(name) + b"=" + spell(number) for name, number in value.items())
        elif value is not None:
            yield from map(spell, each(value))


def run(handle: int | None, *words: bytes) -> Answer:
    status = checked(library.mortise_run(handle, list_words(words)))
    answer = Answer(json.loads(library.mortise_answer(ANSWER_JSON)))

    answer.ok = status == 0
    answer.text = library.mortise_answer(ANSWER_TEXT).decode()
    answer.warnings = library.mortise_answer(ANSWER_WARNINGS).decode().splitlines()
    warn(answer.warnings, 4)
    return answer
