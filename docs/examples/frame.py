"""Usage: python3 frame.py ROBOT JOINT VALUE PART. Sets a joint, and prints where a part is."""

import sys
from ctypes import CDLL, c_char_p, c_double, c_void_p

mortise = CDLL("libmortise.so.1")
mortise.mortise_open.restype = c_void_p
mortise.mortise_error.restype = c_char_p


def checked(result: int) -> int:
    if result < 0:
        sys.exit(mortise.mortise_error().decode())
    return result


path, joint_name, value, part_name = (word.encode() for word in sys.argv[1:])
robot = c_void_p(checked(mortise.mortise_open(path) or -1))
joint = checked(mortise.mortise_find_joint(robot, joint_name))
part = checked(mortise.mortise_find_part(robot, part_name))
frame = (c_double * 7)()

checked(mortise.mortise_set_joint(robot, joint, c_double(float(value))))
checked(mortise.mortise_get_frame(robot, part, frame))
print(*frame)
mortise.mortise_close(robot)
