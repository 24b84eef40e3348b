"""The main job in the window that ships: add a server with a secret, call a tool, replace the secret, export, open the editor, quit."""

import json
import subprocess
import tempfile
import uuid
from pathlib import Path

from window import EVERYTHING, Window, wait_for


def processes_with(secret):
    """The processes that were given the secret: those of the server."""
    found = []
    for environ in Path("/proc").glob("[0-9]*/environ"):
        try:
            if secret.encode() in environ.read_bytes():
                found.append(environ.parent.name)
        except OSError:
            pass
    return found


folder = Path(tempfile.mkdtemp(dir=Path.home()))
secret = f"planted-{uuid.uuid4().hex}"
next_secret = f"planted-{uuid.uuid4().hex}"

with Window(XDG_CONFIG_HOME=str(folder)) as window:
    window.press("Add a server")
    window.type("Name", "everything")
    window.type("Command", "node")
    window.press("Add argument")
    window.type("Argument 1", str(EVERYTHING))
    window.press("Add variable")
    window.type("Variable 1 name", "ledger")
    window.type("Variable 1 value", secret)
    window.press("Keep Variable 1 value as a secret")
    window.sees("Saving moves this to the keyring")
    window.press("Save")

    window.press("echo ")
    window.type("message", 'say "hi" -- twice')
    window.press("Run")
    window.sees('Echo: say "hi" -- twice')

    window.press("Save Text to a file")
    window.save_as(folder / "echo.txt")
    assert (folder / "echo.txt").read_text() == 'Echo: say "hi" -- twice'

    window.press("get-env ")
    window.sees("This tool declares no arguments")
    window.press("Run")
    window.sees("Success")
    assert processes_with(secret), "the server did not get its secret"
    window.press("Traffic")
    window.press("Export traffic")
    window.save_as(folder / "traffic.jsonl")
    window.press("History")
    window.press("Export")
    window.save_as(folder / "history.jsonl")
    for export in folder.glob("*.jsonl"):
        assert "${input:" in export.read_text(), export

    window.press("everything ")
    window.press("Settings")
    window.type("Variable 1 value", next_secret, replacing=True)
    window.press("Keep Variable 1 value as a secret")
    window.sees("Saving makes this the value of everything-ledger")
    window.press("Save")
    wait_for("the server to get the new value", lambda: processes_with(next_secret))

    window.press("Clients")
    window.press("Export for Agents-Flex…")
    window.save_as(folder / "flex.json")
    window.sees("Exported for Agents-Flex")
    window.press("Close")
    assert json.loads((folder / "flex.json").read_text())["mcpServers"]["everything"]["args"][-2:] == ["run", "everything"]

    window.press("Edit file")
    window.sees("${input:")

    entry = json.loads((folder / "mcpdesk/mcp-servers.json").read_text())["mcpServers"]["everything"]
    assert entry["env"]["ledger"] == "${input:everything-ledger}", entry
    assert next_secret in subprocess.check_output(["secret-tool", "search", "--all", "service", "mcpdesk"], text=True)
    assert processes_with(next_secret), "the server did not keep its new secret"

wait_for("the server to end with the app", lambda: not processes_with(secret) + processes_with(next_secret))
assert subprocess.run(["grep", "-rls", "-D", "skip", "-e", secret, "-e", next_secret, Path.home()], capture_output=True).stdout == b""
