"""Save WebKitGTK's picture of a page: webkit_snapshot.py URL PICTURE WIDTH HEIGHT.

This runs on the system's own Python, which has the GTK bindings, and it needs a display.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")

from gi.repository import Gtk, WebKit2  # noqa: E402


def main(url, picture, width, height):
    def take_snapshot(view, event):
        if event == WebKit2.LoadEvent.FINISHED:
            view.get_snapshot(
                WebKit2.SnapshotRegion.VISIBLE, WebKit2.SnapshotOptions.NONE, None, save
            )

    def save(view, result):
        try:
            view.get_snapshot_finish(result).write_to_png(picture)
        finally:
            Gtk.main_quit()

    # Otherwise a desktop that has animations turned off would ask for reduced motion.
    Gtk.Settings.get_default().props.gtk_enable_animations = True
    view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_ephemeral())
    view.get_settings().set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    view.set_size_request(int(width), int(height))
    view.connect("load-changed", take_snapshot)
    window = Gtk.Window()
    window.add(view)
    window.show_all()
    view.load_uri(url)
    Gtk.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
