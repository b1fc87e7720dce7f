"""Prints the text in the clipboard."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})

from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def show(clipboard, result):
    try:
        sys.stdout.buffer.write(clipboard.read_text_finish(result).encode())
    finally:
        loop.quit()


def read(clipboard):
    if clipboard.get_formats().contain_gtype(str) and not asked:
        asked.append(clipboard)
        clipboard.read_text_async(None, show)


Gtk.init()
asked = []
loop = GLib.MainLoop()
board = Gdk.Display.get_default().get_clipboard()
board.connect("changed", read)
GLib.idle_add(read, board)
loop.run()
