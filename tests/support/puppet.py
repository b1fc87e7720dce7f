"""The wearer of the tests' OpenXR runtime. The layout is that of immersive/puppet.h."""

import ctypes
import math
import mmap

from PIL import Image

from support.desktop import wait_for
from support.pictures import find_pixels

WIDTH, HEIGHT, EYE_DISTANCE = 320, 280, 0.064
OUTWARDS, INWARDS, DOWN, UP = 0.7, 0.5, 0.65, 0.55
CONTROLLER, BARE = 1, 2


class Hand(ctypes.Structure):
    _fields_ = [("source", ctypes.c_int), ("is_closed", ctypes.c_int), ("at", ctypes.c_float * 3),
                ("vibration", ctypes.c_float)]


class Puppet(ctypes.Structure):
    _fields_ = [("state", ctypes.c_int), ("undoes", ctypes.c_int), ("resizes", ctypes.c_int),
                ("head", ctypes.c_float * 3), ("pitch", ctypes.c_float), ("hands", Hand * 2),
                ("n_frames", ctypes.c_int), ("pictures", ctypes.c_uint8 * (4 * WIDTH * HEIGHT) * 2)]

    @classmethod
    def create(cls, path):
        """It stands, and looks down."""
        path.write_bytes(bytes(ctypes.sizeof(cls)))
        with open(path, "r+b") as file:
            puppet = cls.from_buffer(mmap.mmap(file.fileno(), 0))

        puppet.environment = {"MORTISE_PUPPET": str(path)}
        puppet.head[1], puppet.pitch = 1.6, -0.7
        return puppet

    def pass_frames(self, count=4):
        end = self.n_frames + count
        wait_for(lambda: self.n_frames >= end, "frames in the headset")

    def picture(self, eye):
        pixels = bytes(self.pictures[eye])
        return Image.frombytes("RGB", (WIDTH, HEIGHT), pixels, "raw", "RGBX", 0, -1)

    def find(self, test):
        """Where the two eyes see the middle of the pixels that pass the test."""
        def sight(eye):
            xs, ys = zip(*find_pixels(self.picture(eye), test))
            x, y = (sum(each) / len(each) + 0.5 for each in (xs, ys))
            return (x / WIDTH * (OUTWARDS + INWARDS) - (OUTWARDS, INWARDS)[eye],
                    UP - y / HEIGHT * (UP + DOWN))

        (left, up), (right, _) = sight(0), sight(1)
        depth = EYE_DISTANCE / (left - right)
        cos, sin = math.cos(self.pitch), math.sin(self.pitch)
        way = ((left + right) / 2, up * cos + sin, up * sin - cos)
        return [start + depth * step for start, step in zip(self.head, way)]

    def reach(self, side, at, is_closed, source=CONTROLLER):
        hand = self.hands[side]
        hand.source, hand.at[:] = source, at
        self.pass_frames()
        hand.is_closed = is_closed
        self.pass_frames()

    def press(self, button):
        for is_down in (1, 0):
            setattr(self, button, is_down)
            self.pass_frames()
