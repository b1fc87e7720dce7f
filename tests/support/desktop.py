"""A private X server and session bus, and the accessibility bus that widgets are found by."""

import functools
import os
import signal
import subprocess
import time
from collections import namedtuple

from gi.repository import Gio, GLib

Box = namedtuple("Box", "x y width height")

PATIENCE = float(os.environ.get("MORTISE_TEST_PATIENCE", 60))

ACCESSIBLE = "org.a11y.atspi.Accessible"
LEAVES = {"button", "image", "label", "scroll bar", "search box", "separator", "slider", "switch",
          "tab", "text box"}
OLDER_ROLES = {"toggle button": "button"}
STATES = {"checked": 4, "focusable": 11, "focused": 12, "pressed": 20, "selected": 23,
          "sensitive": 24, "visible": 30}


def wait_for(condition, what, seconds=PATIENCE):
    """Returns the first true value of condition(). Widgets may vanish while it is looking."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            value = condition()
        except GLib.Error:
            value = None
        if value:
            return value
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)


def connect(address):
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)


def call(bus, owner, path, interface, method, signature=None, *arguments):
    parameters = GLib.Variant(signature, arguments) if signature else None
    answer = bus.call_sync(owner, path, interface, method, parameters, None, 0, 30000, None)
    return answer.unpack()[0] if answer.n_children() else None


@functools.cache
def role_at(address):
    role = call(*address, ACCESSIBLE, "GetRoleName")
    return OLDER_ROLES.get(role, role)


class Widget:
    """What assistive technology sees of a widget."""

    def __init__(self, bus, owner, path):
        self.address = (bus, owner, path)

    def call(self, *words):
        return call(*self.address, *words)

    def property(self, interface, name):
        return self.call("org.freedesktop.DBus.Properties", "Get", "(ss)", interface, name)

    def name(self):
        return self.property(ACCESSIBLE, "Name")

    def role(self):
        return role_at(self.address)

    def has(self, state):
        return bool(self.call(ACCESSIBLE, "GetState")[0] >> STATES[state] & 1)

    def text(self):
        return self.call("org.a11y.atspi.Text", "GetText", "(ii)", 0, 10000)

    def box(self):
        """Within its window."""
        return Box(*self.call("org.a11y.atspi.Component", "GetExtents", "(u)", 1))

    def children(self):
        return [Widget(self.address[0], owner, path)
                for owner, path in self.call(ACCESSIBLE, "GetChildren")]

    def lineage(self):
        """Its own path and those of its ancestors."""
        bus, owner, path = self.address
        if not owner or path.endswith("/root"):
            return []
        return [path, *Widget(bus, *self.property(ACCESSIBLE, "Parent")).lineage()]

    def walk(self, box=None):
        """Itself and all below it that is shown, but for the insides of controls."""
        yield self
        if self.role() in LEAVES:
            return

        box = box or self.box()
        children = [(child, None if child.role() in LEAVES else child.box())
                    for child in self.children()]
        children = [(child, its) for child, its in children if not its or its.width > 0]

        # GTK lists every page of a stack. The one that is shown is the one that a click would hit.
        if sum(its[:3] == box[:3] and its.height > box.height / 2
               for _, its in children if its) > 1:
            owner, path = self.call("org.a11y.atspi.Component", "GetAccessibleAtPoint", "(iiu)",
                                    box.x + 2, box.y + 2, 1)
            hit = Widget(self.address[0], owner, path).lineage()
            children = [pair for pair in children if pair[0].address[2] in hit] or children

        for child, its in children:
            yield from child.walk(its)


class Desktop:
    def __init__(self, home, width=1280, height=720, scale=1):
        self.processes = []
        self.scale = scale
        self.environment = {
            **{key: value for key, value in os.environ.items()
               if not key.startswith(("XDG_", "WAYLAND_", "DBUS_", "AT_SPI_", "GTK_", "GSK_"))},
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "GDK_BACKEND": "x11",
            "GDK_SCALE": str(scale),
            "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "memory",
            "G_DEBUG": "",
            "SPNAV_SOCKET": str(home / "no-device"),
        }
        display = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                             "-screen", "0", f"{width * scale}x{height * scale}x24")
        self.environment["DISPLAY"] = ":" + display

        address = self.start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session = connect(address)
        self.bus = connect(call(self.session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                "GetAddress"))

    def launch(self, *command):
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE,
                                   stderr=subprocess.DEVNULL, text=True, start_new_session=True)
        self.processes.append(process)
        return process

    def start(self, *command):
        """Starts a server, and returns the line that it prints when it is ready."""
        return self.launch(*command).stdout.readline().strip()

    def stop(self):
        for process in reversed(self.processes):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            process.stdout.close()

    def xdotool(self, *words, check=True):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=check,
                              capture_output=True, text=True).stdout

    def locate(self, pid, inner):
        """The X id of the process's window of this size, and the screen place of its contents."""
        lines = self.xdotool("search", "--all", "--onlyvisible", "--pid", pid, "--name", ".",
                             "getwindowgeometry", "--shell", "%@", check=False)
        numbers = [int(line.split("=")[1]) for line in lines.split()]

        for number, x, y, width, height, _ in sorted(zip(*[iter(numbers)] * 6), reverse=True):
            frame = (width - inner.width) // 2
            if (0 <= frame <= 8 * self.scale
                    and abs(height - inner.height - 2 * frame) <= 2 * self.scale):
                return number, inner._replace(x=x + frame, y=y + frame)
        return None

    def windows_of(self, pid):
        """The process's windows as widgets, the newest last."""
        registry = Widget(self.bus, "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
        for application in registry.children():
            if pid == call(self.bus, "org.freedesktop.DBus", "/", "org.freedesktop.DBus",
                           "GetConnectionUnixProcessID", "(s)", application.address[1]):
                return application.children()
        return []


class WaylandDesktop(Desktop):
    """Weston, showing one window. It fills the X server, by which it is worked and seen."""

    def __init__(self, home, width=1280, height=720, scale=1):
        super().__init__(home, width, height, scale)

        self.launch("weston", "--no-config", "--backend=x11-backend.so", "--use-pixman",
                    "--shell=kiosk-shell.so", "--socket=wayland", "--idle-time=0",
                    f"--width={width}", f"--height={height}", f"--scale={scale}")
        wait_for((home / "wayland").exists, "the compositor")
        self.output = wait_for(lambda: self.xdotool("search", "--class", "weston", check=False),
                               "the compositor's window").strip()
        self.environment |= {"GDK_BACKEND": "wayland", "GDK_SCALE": "",
                             "WAYLAND_DISPLAY": "wayland"}

    def locate(self, pid, inner):
        return self.output, inner._replace(x=0, y=0)
