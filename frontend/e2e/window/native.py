"""What the desktop gives the window: menus, dropped files, notifications, a theme, and its sizes at the next launch."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyatspi
from window import BIN, Window, box_of, wait_for, xdotool

folder = Path(tempfile.mkdtemp(dir=Path.home()))
env = {"XDG_CONFIG_HOME": str(folder), "GSETTINGS_BACKEND": "keyfile"}
first, second, notes = folder / "mcpdesk/mcp-servers.json", folder / "shop 茶.json", folder / "README.md"
first.parent.mkdir()
first.write_text(json.dumps({"mcpServers": {"demo": {"command": str(BIN / "mcpdesk"), "args": ["demo"]}}}))
second.write_text(json.dumps({"mcpServers": {"till": {"command": "till"}}}))
notes.write_text("Set it up:\n\n```sh\nclaude mcp add ledger -- ledger-mcp\n```\n")


def drag(start, end):
    xdotool("mousemove", *start, "mousedown", 1)
    for step in range(1, 9):
        xdotool("mousemove", *(a + (b - a) * step // 8 for a, b in zip(start, end)))
        time.sleep(0.05)
    xdotool("mouseup", 1)


def drop(file):
    with subprocess.Popen([sys.executable, Path(__file__).with_name("drag.py"), file], stdout=subprocess.PIPE) as source:
        try:
            source.stdout.readline()
            drag((1320, 800), (700, 600))
            source.wait(40)
        finally:
            source.terminate()


def set_style(style):
    subprocess.run(["gsettings", "set", "org.gnome.desktop.interface", "color-scheme", style], env={**os.environ, **env}, check=True)


def brightness():
    return float(subprocess.check_output(["import", "-window", "root", "-crop", "400x400+400+200", "-format", "%[fx:mean]", "info:"]))


def open_demo(window):
    """Returns the server's process, and the separator after its list of tools."""
    window.press("demo ")
    window.press("echo ")
    server = subprocess.check_output(["pgrep", "--newest", "--parent", str(window.process.pid), "--exact", "mcpdesk"])
    return int(server), window.find("a separator", lambda node: node.name == "Resize panes")


with Window(**env) as window:
    window.sees("0 of 1 online")
    xdotool("windowsize", window.id(), 1200, 720, "windowfocus", "--sync", window.id())
    xdotool("key", "ctrl+2")
    window.sees("No secrets yet")
    # Both the menu and the page know this key, which must act once.
    xdotool("key", "ctrl+j")
    window.press("Hide traffic")
    window.press("About and Shortcuts")
    window.sees("Version ")
    window.press("Close")

    drop(notes)
    window.sees("ledger-mcp")
    window.press("Cancel")
    drop(second)
    window.press("till ")
    window.press("Settings")
    # A shortcut must not overtake what was typed before it.
    window.type("Working folder", "/")
    xdotool("key", "--delay", 0, *"thequickbrownfoxjumps", "ctrl+s")
    wait_for("the whole text in the file", lambda: '"/thequickbrownfoxjumps"' in second.read_text())
    window.press("File: shop 茶.json ")
    window.press("Open the user-level file")
    window.press("File: mcp-servers.json ")
    window.find("the recent file", lambda node: node.name.startswith("shop 茶.json") and node.getRoleName() == "menu item")
    xdotool("windowfocus", "--sync", window.id(), "key", "Escape")

    server, separator = open_demo(window)
    dragged = box_of(separator).x + 80
    drag((dragged - 80, 400), (dragged, 400))
    wait_for("the pane to be wider", lambda: abs(box_of(separator).x - dragged) < 3)

    watch = ["dbus-monitor", "--session", "interface=org.freedesktop.Notifications,member=Notify"]
    with open(folder / "bus", "w") as log, subprocess.Popen(watch, stdout=log) as monitor:
        try:
            wait_for("the monitor", lambda: (folder / "bus").read_text())
            root = subprocess.check_output(["xdotool", "search", "--maxdepth", "0", "--name", ""], text=True).split()[0]
            xdotool("mousemove", 1350, 830, "windowfocus", root)
            frame = window.find("the window", lambda node: node.getRoleName() == "frame")
            wait_for("the window to lose the focus", lambda: not frame.getState().contains(pyatspi.STATE_ACTIVE))
            os.kill(server, signal.SIGKILL)
            wait_for("a notification", lambda: '"demo: Offline"' in (folder / "bus").read_text())
        finally:
            monitor.terminate()

    xdotool("windowfocus", "--sync", window.id(), "key", "ctrl+q")
    assert window.process.wait(30) == 0

set_style("prefer-dark")
with Window(**env) as window:
    server, separator = open_demo(window)
    wait_for("the dark theme", lambda: brightness() < 0.3)
    set_style("default")
    wait_for("the light theme", lambda: brightness() > 0.7)
    assert "1200x720" in subprocess.check_output(["xdotool", "getwindowgeometry", window.id()], text=True)
    xdotool("windowmove", window.id(), 0, 0)
    wait_for("the pane's width", lambda: abs(box_of(separator).x - dragged) < 3)

    window.type("message", "last words")
    window.press("Run")
    window.sees("Success")
    # A stopped process does not see its input close, so only the system can end it.
    os.kill(server, signal.SIGSTOP)
    window.process.kill()
    wait_for("the server to end with the killed app", lambda: not Path(f"/proc/{server}/exe").exists())

history = subprocess.check_output([BIN / "mcpdesk", "--config", first, "--json", "history"], env={**os.environ, **env})
assert json.loads(history)[0]["name"] == "echo", history
