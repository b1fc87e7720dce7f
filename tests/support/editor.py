"""Works the editor as a user would: by real clicks and keys, and by looking at the screen."""

import contextlib
import os
import re
import signal
import subprocess
import time

from gi.repository import GLib
from PIL import ImageGrab

from support.desktop import Box, wait_for

# Long enough for a frame on a slow software renderer to have begun.
BEAT = 0.12

MAIN_MENU = ["New Window", "Save As…", "Save with Parts…", "Save a Picture…"]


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
            time.sleep(BEAT)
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

    def settle(self):
        """Lets the editor catch up: it answers a question only between frames."""
        for _ in range(2):
            time.sleep(BEAT / 2)
            with contextlib.suppress(GLib.Error):
                self.desktop.windows_of(self.process.pid)

    def steady(self, look):
        """What look() gives, once that has stopped changing."""
        def twice():
            first = look()
            self.settle()
            return first == look() and [first]

        return wait_for(twice, "the window to stand still")[0]

    def click_at(self, x, y, button=1, holding=None):
        self.focus()
        self.desktop.xdotool("mousemove", round(x), round(y), "sleep", BEAT / 4,
                             *(["keydown", holding] if holding else []), "click", button,
                             *(["keyup", holding] if holding else []))
        self.settle()

    def click(self, name, role=None, **options):
        self.click_at(*self.middle(name, role), **options)

    def drag(self, start, end, button=1, release=True):
        self.focus()
        self.desktop.xdotool("mousemove", *map(round, start), "sleep", BEAT, "mousedown", button)
        for step in range(1, 7):
            self.desktop.xdotool("sleep", BEAT / 2, "mousemove",
                                 *(round(a + (b - a) * step / 6) for a, b in zip(start, end)))
        self.settle()
        if release:
            self.release(button)

    def release(self, button=1):
        self.desktop.xdotool("sleep", BEAT, "mouseup", button)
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
                time.sleep(4 * BEAT)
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

    def save(self):
        self.keys("ctrl+s")
        wait_for(lambda: not self.window().name().startswith("•"), "the save")

    def save_as(self, path):
        self.keys("ctrl+shift+s")
        self.choose_file("Save As", path)
        self.sees(f"Saved “{path.name}”")

    # Looking

    def screen(self, box=None):
        return ImageGrab.grab(box and (box.x, box.y, box.x + box.width, box.y + box.height),
                              xdisplay=self.desktop.environment["DISPLAY"]).convert("RGB")

    def picture(self, box=None):
        """The screen, once it has stopped changing."""
        return self.steady(lambda: self.screen(box))

    def view(self):
        return self.picture(self.place("3D view"))
