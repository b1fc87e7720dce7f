"""A small window from which the files named on the command line can be dragged."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})

from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
source = Gtk.DragSource(
    actions=Gdk.DragAction.COPY,
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode())))
window = Gtk.Window(decorated=False, default_width=120, default_height=120)
window.add_controller(source)
window.present()
window.get_frame_clock().connect("after-paint", lambda clock: print("ready", flush=True))
GLib.MainLoop().run()
