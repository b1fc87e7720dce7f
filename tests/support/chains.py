"""Denavit-Hartenberg chains, worked out apart from Mortise. Lengths in mm, angles in degrees."""

import numpy as np

from support.cli import Robot

# theta, d, a, alpha
UR5 = [(0, 89.159, 0, 90), (0, 0, -425, 0), (0, 0, -392.25, 0), (0, 109.15, 0, 90),
       (0, 94.65, 0, -90), (0, 82.3, 0, 0)]
PANDA = [(0, 333, 0, 0), (0, 0, 0, -90), (0, 316, 0, 90), (0, 0, 82.5, 90), (0, 384, -82.5, -90),
         (0, 0, 0, 90), (0, 107, 88, 90)]
SCARA = ("type,theta,d,a,alpha,lower,upper\nrevolute,0,400,325,0,-130,130\n"
         "revolute,0,0,275,180,-145,145\nprismatic,0,0,0,0,0,200\nrevolute,0,50,0,0,-180,180\n")


def screw(axis, degrees, shift):
    first, second = (axis + 1) % 3, (axis + 2) % 3
    frame = np.eye(4)
    frame[first, first] = frame[second, second] = np.cos(np.radians(degrees))
    frame[second, first] = np.sin(np.radians(degrees))
    frame[first, second] = -frame[second, first]
    frame[axis, 3] = shift
    return frame


def row_frame(row, modified=False):
    theta, d, a, alpha = row
    along_z, along_x = screw(2, theta, d), screw(0, alpha, a)
    return along_x @ along_z if modified else along_z @ along_x


def tip_frame(rows, values, modified=False, slides=()):
    frame = np.eye(4)
    for number, ((theta, d, a, alpha), value) in enumerate(zip(rows, values, strict=True)):
        moved = (theta, d + value, a, alpha) if number in slides else (theta + value, d, a, alpha)
        frame = frame @ row_frame(moved, modified)
    return frame


def to_matrix(numbers):
    """From a position and a quaternion."""
    x, y, z, w = numbers[3:]
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    frame = np.eye(4)
    frame[:3, :3] += 2 * w * cross + 2 * cross @ cross
    frame[:3, 3] = numbers[:3]
    return frame


def spell_goal(frame):
    """The options --at and --rotate."""
    angles = np.degrees([np.arctan2(frame[2, 1], frame[2, 2]), -np.arcsin(frame[2, 0]),
                         np.arctan2(frame[1, 0], frame[0, 0])])
    return [f"--{name}=" + ",".join(f"{number:.12f}" for number in numbers)
            for name, numbers in (("at", frame[:3, 3]), ("rotate", angles))]


def spell_pose(values):
    return [f"q{number}={value:.12f}" for number, value in enumerate(values, 1)]


def make_arm(cli, rows, *options, slides=()):
    """From rows of numbers, or from the text of a table."""
    text = rows if isinstance(rows, str | bytes) else "type,theta,d,a,alpha\n" + "".join(
        ("prismatic," if number in slides else "revolute,") + ",".join(map(str, row)) + "\n"
        for number, row in enumerate(rows))
    cli.json("new", "arm.xml", "--force", "--dh", cli.write("dh.csv", text), *options)
    return Robot(cli, cli.folder / "arm.xml")


def solve_ur5(frame):
    """All its solutions, in closed form."""
    _, (_, _, a2, _), (_, _, a3, _), (_, d4, _, _), _, (_, d6, _, _) = UR5
    wrist = frame @ [0, 0, -d6, 1]
    solutions = []

    for shoulder, flip, elbow in np.ndindex(2, 2, 2):
        q1 = (np.arctan2(wrist[1], wrist[0]) + np.pi / 2
              + (-1) ** shoulder * np.arccos(min(d4 / np.hypot(*wrist[:2]), 1)))
        across = np.array([np.sin(q1), -np.cos(q1), 0])
        q5 = (-1) ** flip * np.arccos(np.clip(across @ frame[:3, 2], -1, 1))
        q6 = np.arctan2(-across @ frame[:3, 1] / np.sin(q5), across @ frame[:3, 0] / np.sin(q5))
        planar = (np.linalg.inv(tip_frame(UR5[:1], [np.degrees(q1)])) @ frame
                  @ np.linalg.inv(tip_frame(UR5[4:], np.degrees([q5, q6]))))
        cosine = (planar[0, 3] ** 2 + planar[1, 3] ** 2 - a2 ** 2 - a3 ** 2) / (2 * a2 * a3)
        if abs(cosine) <= 1:
            q3 = (-1) ** elbow * np.arccos(cosine)
            q2 = (np.arctan2(planar[1, 3], planar[0, 3])
                  - np.arctan2(a3 * np.sin(q3), a2 + a3 * np.cos(q3)))
            q4 = np.arctan2(planar[1, 0], planar[0, 0]) - q2 - q3
            solutions.append(np.degrees([q1, q2, q3, q4, q5, q6]))
    return solutions
