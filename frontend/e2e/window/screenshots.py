"""Photographs the production window with real servers, into the folder given as the argument."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from window import BIN, EVERYTHING, FRONTEND, Window, xdotool

SERVERS = {
    "demo": {"command": "mcpdesk", "args": ["demo"]},
    "everything": {"command": "node", "args": ["everything/dist/index.js"]},
    "billing": {"url": "http://127.0.0.1:8787/mcp", "headers": {"Authorization": "Bearer ${input:billing-key}"}},
    "reports": {"command": "python3", "args": ["reports.py"]},
    "archive": {"command": "node", "args": ["archive.js"], "disabled": True},
}
CLIENTS = {
    ".claude.json": {},
    ".cursor/mcp.json": {"notes": {"command": "notes-mcp", "env": {"NOTES_API_KEY": "invented-0123456789abcdef"}}},
    ".gemini/settings.json": {"reports": {"command": "reports-mcp"}},
}
INSTALLS = {"demo": ["claude-code", "cursor", "codex"], "everything": ["claude-code", "vscode"], "billing": ["cursor"]}
ORDER = {"customer": "Ada Lovelace", "lines": [{"tea": "oolong", "quantity": 2}]}
CHECKS = [
    ("an order is priced", "demo", "place_order", ORDER, {"values": {"$.structuredContent.total_cents": 1400}, "within": "2s"}),
    ("orders are listed", "demo", "list_orders", {}, {"contains": "Ada Lovelace"}),
    ("an empty order is refused", "demo", "place_order", {**ORDER, "lines": []}, {"error": True}),
    ("echo answers", "everything", "echo", {"message": "hello"}, {"contains": "hello"}),
    ("sums add up", "everything", "get-sum", {"a": 2, "b": 3}, {"matches": "is 5"}),
]
SCRIPT = [
    {"text": "I will place the order, then look at the list.", "calls": [["demo__place_order", {**ORDER, "customer": "Grace Hopper"}]]},
    {"calls": [["demo__list_orders", {}]]},
    {"text": "Done: **two oolong** for Grace Hopper, at 14.40 in all."},
]
PATH = f"{BIN}:{os.environ['PATH']}"


def set_up():
    project = Path.home() / "code/shop"
    project.mkdir(parents=True)
    (project / "everything").symlink_to(EVERYTHING.parents[1])
    (project / "reports.py").write_text('import sys\nsys.exit("reports: DATABASE_URL is not set")\n')
    file = project / "mcp-servers.json"
    file.write_text(json.dumps({"mcpServers": SERVERS}, indent=2))
    for name in SERVERS:
        subprocess.run([BIN / "mcpdesk", "--config", file, "trust", name], check=True)
    checks = [dict(zip(["name", "server", "tool", "arguments", "expect"], check)) for check in CHECKS]
    file.with_suffix(".checks.json").write_text(json.dumps({"checks": checks}, indent=2))
    subprocess.run([BIN / "mcpdesk", "--config", file, "pin", "demo", "everything"], check=True, env={**os.environ, "PATH": PATH})
    for path, servers in CLIENTS.items():
        (Path.home() / path).parent.mkdir(exist_ok=True)
        (Path.home() / path).write_text(json.dumps({"mcpServers": servers}, indent=2))
    for name, hosts in INSTALLS.items():
        for host in hosts:
            subprocess.run([BIN / "mcpdesk", "--config", file, "install", name, "--host", host], check=True)
    return file


def photograph(name):
    # A click on an empty spot takes away the focus ring and any hover.
    xdotool("mousemove", 120, 560, "click", 1)
    time.sleep(1)
    subprocess.run(["import", "-window", "root", "-strip", Path(sys.argv[1]) / name], check=True)


def converse(window):
    with subprocess.Popen(["node", FRONTEND / "e2e/servers/model.mjs", json.dumps(SCRIPT)], stdout=subprocess.PIPE, text=True) as model:
        try:
            window.press("Playground")
            window.type("Base URL", model.stdout.readline().strip())
            window.type("Model name", "scripted")
            window.press("Tools")
            window.press("Offer demo")
            window.press("Offer everything")
            window.type("Message", "Order two oolong for Grace Hopper, and check that it went through.")
            window.press("Send")
            window.press("Run")
            window.sees("in all")
        finally:
            model.terminate()


file = set_up()

with Window(file, PATH=PATH) as window:
    window.press("Connect all")
    window.sees("2 of 5 online")
    window.press("demo ")
    window.press("place_order ")
    window.type("customer", "Ada Lovelace")
    window.press("Add item to lines")
    window.type("lines[0].quantity", "2")
    xdotool("key", "shift+Tab", "o")
    window.press("Pickup")
    window.press("Run")
    window.sees("Order 1 placed")
    window.press("Run")
    window.sees("Compare")
    window.press("Traffic")
    window.sees("tools/call")
    photograph("tools.png")
    window.press("Hide traffic")
    window.press("Clients")
    window.sees("demo in Cursor")
    photograph("clients.png")
    window.press("Checks")
    window.press("Run all")
    window.sees("1 failed · 6 passed")
    photograph("checks.png")
    window.press("demo ")
    window.press("Reconnect")
    converse(window)
    photograph("playground.png")

with Window(file, PATH=PATH, LC_ALL="zh_CN.UTF-8", LANGUAGE="zh_CN") as window:
    window.press("demo ")
    window.press("place_order ")
    window.press("运行")
    window.press("通信记录")
    window.sees("Order 1 placed")
    photograph("tools-zh.png")

with Window(file, PATH=PATH, GTK_THEME="Adwaita:dark") as window:
    window.press("Connect all")
    window.sees("Add DATABASE_URL")
    # Enough probes for the latency lines to have a shape.
    time.sleep(75)
    photograph("overview.png")
