"""Compares a joint that was found with the true one."""

from math import acos, degrees, hypot


def is_along(joint, pivot, axis, millimetres=1, angle=None):
    """Whether its axis passes that near the pivot, at that angle or else at as many degrees."""
    offset = [a - b for a, b in zip(pivot, joint["pivot"])]
    along = sum(a * b for a, b in zip(offset, joint["axis"]))
    cosine = abs(sum(a * b for a, b in zip(axis, joint["axis"])))
    cosine /= hypot(*axis) * hypot(*joint["axis"])

    return (degrees(acos(min(cosine, 1))) <= (angle or millimetres) and
            hypot(*(a - along * b for a, b in zip(offset, joint["axis"]))) <= millimetres)
