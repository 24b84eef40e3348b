"""Drives the production window through the accessibility tree, inside build/scripts/desktop.sh."""

import os
import subprocess
import time
from pathlib import Path

import pyatspi
from gi.repository import GLib

FRONTEND = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("INSTALLED_IN", FRONTEND.parent / "build/bin"))
EVERYTHING = FRONTEND / "node_modules/@modelcontextprotocol/server-everything/dist/index.js"
CONTROLS = {"push button", "toggle button", "page tab", "radio button", "menu item", "combo box", "check box"}


def wait_for(what, probe):
    """Returns the first true value of probe(). A node that goes away while it is read counts as not found."""
    deadline = time.monotonic() + 40
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := probe():
                return found
        except (GLib.Error, NotImplementedError):
            pass
        time.sleep(0.05)
    raise TimeoutError(f"waiting for {what}")


def descendants(node):
    for child in node:
        if child is not None:
            yield child
            yield from descendants(child)


def text_of(node):
    return node.queryText().getText(0, -1) if "Text" in node.get_interfaces() else ""


def box_of(node):
    return node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)


def xdotool(*args):
    subprocess.run(["xdotool", *map(str, args)], check=True)


class Window:
    def __init__(self, *args, **env):
        if "MCPDESK_SCRATCH_DESKTOP" not in os.environ:
            raise SystemExit("run this inside build/scripts/desktop.sh")
        self.process = subprocess.Popen([BIN / "mcpdesk-app", *args], env={**os.environ, **env}, cwd=Path.home())

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if failure:
                for node in self.nodes():
                    print(node.getRoleName(), repr(node.name), repr(text_of(node)))
        finally:
            self.process.terminate()
            self.process.wait(30)

    def id(self):
        """The window's id on the X server."""
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^MCP Desk$"]
        return subprocess.check_output(search, text=True, timeout=40).strip()

    def nodes(self):
        for app in pyatspi.Registry.getDesktop(0):
            if app is not None and app.get_process_id() == self.process.pid:
                yield from descendants(app)

    def find(self, what, matches):
        return wait_for(what, lambda: [*filter(matches, self.nodes())])[0]

    def sees(self, text):
        self.find(text, lambda node: text in node.name or text in text_of(node))

    def press(self, name):
        """Presses the control with this name; a name that ends in a space is a prefix."""

        def matches(node):
            named = node.name.startswith(name) if name.endswith(" ") else node.name.strip() == name
            return named and node.getRoleName() in CONTROLS and node.getState().contains(pyatspi.STATE_ENABLED)

        self.find(name, matches).queryAction().doAction(0)

    def type(self, name, text, replacing=False):
        """Types with real key events, and waits until the field has taken them all."""
        field = self.find(name, lambda node: node.name == name and node.getRoleName() == "entry")
        box = box_of(field)
        xdotool("mousemove", box.x + box.width // 2, box.y + box.height // 2, "click", 1)
        wait_for(f"the focus in {name}", lambda: field.getState().contains(pyatspi.STATE_FOCUSED))
        if replacing:
            xdotool("key", "ctrl+a", "BackSpace")
            wait_for(f"{name} to be empty", lambda: not text_of(field).strip())
        xdotool("type", "--", text)
        wait_for(f"the text in {name}", lambda: len(text_of(field)) >= len(text))

    def save_as(self, path):
        """Answers the system's dialog for saving a file."""
        dialog = self.find("the file dialog", lambda node: node.getRoleName() == "file chooser")
        field = wait_for("its name field", lambda: [n for n in descendants(dialog) if n.getRoleName() == "text" and text_of(n)])[0]
        field.queryEditableText().setTextContents(str(path))
        [save] = [n for n in descendants(dialog) if n.getRoleName() == "push button" and n.name == "Save"]
        wait_for("its Save button", lambda: save.getState().contains(pyatspi.STATE_SENSITIVE))
        save.queryAction().doAction(0)
        self.sees(f"Saved to {path}")
