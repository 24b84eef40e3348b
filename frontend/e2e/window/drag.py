"""A small window from which the file given as the argument can be dragged, as from a file manager."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

window = Gtk.Window(type=Gtk.WindowType.POPUP, default_width=60, default_height=60)
window.move(1290, 770)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [Gtk.TargetEntry.new("text/uri-list", 0, 0)], Gdk.DragAction.COPY)
window.connect("drag-data-get", lambda _w, _c, data, *_: data.set_uris([Path(sys.argv[1]).as_uri()]))
window.connect("map-event", lambda *_: print("shown", flush=True))
window.connect("drag-end", Gtk.main_quit)
window.show_all()
Gtk.main()
