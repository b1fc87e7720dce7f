"""Works the editor as a user would: by real clicks and keys, and by looking at the screen."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from gi.repository import GLib
from PIL import ImageGrab

from support.desktop import Box, wait_for
from support.paths import TESTS, TOP

# How often the editor is looked at. One with a frame to draw wakes up sooner than this.
POLL = 0.04

# One that is busy at so many looks in a row, and answers at each, is playing something.
BUSY_LOOKS = 6

MAIN_MENU = ["New Window", "Save As…", "Save with Parts…", "Save a Picture…", "Export…",
             "Run a Command…", "Copy as Script", "Share…", "Join…", "Make an Exercise…",
             "Enter VR", "Leave VR"]


class Editor:
    def __init__(self, desktop, program, home, *files, environment=None):
        settings = home / ".config" / "gtk-4.0" / "settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n"
                            "gtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\n")

        self.desktop = desktop
        self.log_path = home / f"editor-{time.monotonic_ns()}.log"
        with open(self.log_path, "wb") as log:
            self.process = subprocess.Popen(
                [program, *map(str, files)], cwd=home, stdout=log, stderr=log,
                env={**desktop.environment, "HOME": str(home),
                     "G_MESSAGES_DEBUG": "mortise",
                     "LD_PRELOAD": os.environ.get("MORTISE_PRELOAD", ""), **(environment or {})})
        self.focused = None
        self.focus()

    def log(self):
        return self.log_path.read_text(errors="replace")

    def kill(self):
        """By SIGKILL. Asserts that it had not crashed before."""
        self.process.kill()
        assert self.process.wait() in (0, -signal.SIGKILL), self.log()

    def check_log(self):
        assert not re.search(r"CRITICAL|mortise-WARNING|GObject-WARNING|Sanitizer|runtime error",
                             self.log()), self.log()

    def stop(self):
        self.kill()
        self.check_log()

    def quit(self):
        self.keys("ctrl+q", settle=False)
        assert self.process.wait(40) == 0, self.log()

    # Finding

    def window(self):
        """The window that the user is looking at: the newest."""
        def newest():
            assert self.process.poll() is None, self.log()
            return self.desktop.windows_of(self.process.pid)[-1:]

        return wait_for(newest, "a window")[0]

    def in_pixels(self, widget):
        return Box(*(self.desktop.scale * length for length in widget.box()))

    def x_window(self):
        """The X id of that window, and where its contents are on the screen."""
        return wait_for(
            lambda: self.desktop.locate(self.process.pid, self.in_pixels(self.window())),
            "a window on the screen")

    def focus(self):
        """There is no window manager to hand the keyboard to a new window."""
        number, _ = self.x_window()
        if number != self.focused:
            self.desktop.xdotool("windowfocus", number, check=False)
            self.settle()
        self.focused = number

    def look_for(self, name, role=None):
        """The widget on screen with this accessible name, which may be a pattern; or None."""
        matches = name.search if isinstance(name, re.Pattern) else name.__eq__
        return next((widget for widget in self.window().walk()
                     if role in (None, widget.role()) and matches(widget.name())
                     and widget.box().width > 0), None)

    def find(self, name, role=None):
        return wait_for(lambda: self.look_for(name, role), f"{role or 'a widget'} {name!r}")

    def sees(self, text):
        """Waits until a label holds this text, and returns all of that label."""
        return self.find(re.compile(re.escape(text)), "label").name()

    def misses(self, name, role=None):
        """Waits until there is no such widget."""
        wait_for(lambda: not self.look_for(name, role), f"{name!r} to be gone")

    def value(self, name):
        return float(self.find(name, "text box").text())

    def expect(self, name, value, tolerance=0.0):
        wait_for(lambda: abs(self.value(name) - value) <= tolerance, f"{name} to be {value}")

    def place(self, name, role=None):
        """Where the widget is on the screen."""
        widget = self.find(name, role)

        def look():
            box, (_, window) = self.in_pixels(widget), self.x_window()
            return box._replace(x=box.x + window.x, y=box.y + window.y)

        return self.steady(look)

    def middle(self, name, role=None):
        box = self.place(name, role)
        return box.x + box.width // 2, box.y + box.height // 2

    # Acting

    def run_time(self):
        """How long its main thread has run so far."""
        with contextlib.suppress(OSError):
            return Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]

    def is_idle(self):
        """Whether it has answered, which it does only between frames, and has slept since."""
        with contextlib.suppress(GLib.Error):
            self.desktop.windows_of(self.process.pid)

        time.sleep(POLL / 4)
        before = self.run_time()
        time.sleep(POLL)
        return self.run_time() == before

    def settle(self):
        """Waits until the editor has done all that it was asked to, or is playing something."""
        looks = []
        while looks[-2:] != [True, True] and looks.count(False) < BUSY_LOOKS:
            looks.append(self.is_idle())

    def steady(self, look):
        """What look() gives, once that has stopped changing."""
        def twice():
            first = look()
            self.settle()
            return first == look() and [first]

        return wait_for(twice, "the window to stand still")[0]

    def click_at(self, x, y, button=1, holding=None):
        self.focus()
        self.desktop.xdotool("mousemove", round(x), round(y))
        self.is_idle()
        self.desktop.xdotool(*(["keydown", holding] if holding else []), "mousedown", button)

        # After a layout, GTK asks X for the pointer's state. If the button is up by then, but its
        # event is not yet read, the click is dropped. So it is held over the frame that it causes.
        self.is_idle()
        self.desktop.xdotool("mouseup", button, *(["keyup", holding] if holding else []))
        self.settle()

    def click(self, name, role=None, **options):
        self.click_at(*self.middle(name, role), **options)

    def drag(self, start, end, button=1, release=True):
        self.focus()
        self.desktop.xdotool("mousemove", *map(round, start))
        self.settle()
        self.desktop.xdotool("mousedown", button)
        for step in range(1, 7):
            self.is_idle()
            self.desktop.xdotool("mousemove",
                                 *(round(a + (b - a) * step / 6) for a, b in zip(start, end)))
        self.settle()
        if release:
            self.release(button)

    def release(self, button=1):
        self.settle()
        self.desktop.xdotool("mouseup", button)
        self.settle()

    def keys(self, *keys, settle=True):
        self.focus()
        for key in keys:
            self.desktop.xdotool("key", key)
            if settle:
                self.settle()

    def type(self, text):
        self.focus()
        self.desktop.xdotool("type", "--delay", 8, "--", text)
        self.settle()

    def enter(self, name, text):
        """Clicks a field, types over what it holds, and presses Enter."""
        self.click(name, "text box")
        self.keys("ctrl+a", settle=False)
        self.type(str(text))
        self.keys("Return")

    def choose_file(self, title, path):
        """Puts a path into the file dialog."""
        wait_for(lambda: self.window().name() == title, f"the dialog {title!r}")
        self.settle()
        self.keys("ctrl+a" if title.startswith("Save") else "ctrl+l")

        # All at once, as by pasting: the dialog's completion garbles very fast typing.
        field = wait_for(lambda: next((widget for widget in self.window().walk()
                                       if widget.role() == "text box" and widget.has("focused")),
                                      None), "the field of the name")
        field.call("org.a11y.atspi.EditableText", "SetTextContents", "(s)", str(path))
        self.settle()

        def closed():
            if self.window().name() == title:
                self.keys("Return")
                for _ in range(BUSY_LOOKS):
                    if self.window().name() == title:
                        self.settle()
            return self.window().name() != title

        wait_for(closed, "the dialog to close")

    def tab_to(self, name, role=None):
        wanted = self.find(name, role)
        for _ in range(60):
            if wanted.has("focused"):
                return
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {name!r}")

    def choose_from_main_menu(self, label):
        """By key, since GTK does not tell where on the screen a menu is."""
        self.click("Main Menu", "button")
        self.keys(*["Down"] * MAIN_MENU.index(label), "Return")

    def enter_vr(self, on_a_table=False):
        self.choose_from_main_menu("Enter VR")
        self.keys(*["Down"] * (1 + on_a_table), "Return")

    def save(self):
        self.keys("ctrl+s")
        wait_for(lambda: not self.window().name().startswith("•"), "the save")

    def save_as(self, path):
        self.keys("ctrl+shift+s")
        self.choose_file("Save As", path)
        self.sees(f"Saved “{path.name}”")

    def build_elbow(self):
        """The tutorial's first steps, once the fork has been added."""
        self.find("elbow-fork", "list item")
        self.click("Add Part", "button")
        self.choose_file("Add Parts", TOP / "models/service-robot/parts/forearm.glb")
        self.find("forearm", "list item")
        self.enter("Position Z", -90)
        self.click("Centre On…", "button")
        self.keys("alt+z")
        self.sees("= -4 mm")
        self.click("Apply", "button")
        self.click("Attach", "button")
        self.click("The Part's Own Y Axis")
        self.keys("alt+a")
        self.sees("Revolute, on elbow-fork")

    def choose_command(self, name):
        self.keys("ctrl+k")
        self.type(name)
        self.keys("Return")

    def run_command(self, name, **fields):
        """Underscores stand for hyphens."""
        self.choose_command(name)
        for field, text in fields.items():
            self.click(field.replace("_", "-"), "text box")
            self.keys("ctrl+a", settle=False)
            self.type(text)
        self.click("Run", "button")

    # Looking

    def clipboard(self):
        return subprocess.run([sys.executable, TESTS / "gui" / "paste.py"], check=True, timeout=60,
                              env=self.desktop.environment, capture_output=True).stdout.decode()

    def screen(self, box=None):
        return ImageGrab.grab(box and (box.x, box.y, box.x + box.width, box.y + box.height),
                              xdisplay=self.desktop.environment["DISPLAY"]).convert("RGB")

    def picture(self, box=None):
        """The screen, once it has stopped changing."""
        return self.steady(lambda: self.screen(box))

    def view(self):
        return self.picture(self.place("3D view"))
