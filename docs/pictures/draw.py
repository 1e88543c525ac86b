#!/usr/bin/env python3
"""Runs the real app in tmux, on an empty library of its own, and draws it and the players' window as docs/workbench.svg."""

import html
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

DOCS = Path(__file__).resolve().parent
COLUMNS, ROWS = 80, 24
# The sample party, then two checks of a starter. Each key waits for the words beside it.
STEPS = [("BTab", "[Solo]"), ("BTab", "[Journal]"), ("BTab", "Nobody yet"), ("Enter", "Odile"), ("Escape", "[Library]"),
         ("/ink", "/ ink"), ("Enter", "[Design]"), ("c", "[Circle]"), ("Enter", "Next"),
         ("17", "17"), ("Enter", "0:10"), ("3", "Roll: 3"), ("Enter", "One more miss")]

W, H, MARGIN = 9, 19, 14
PAPER, INK = "#1b1a23", "#dcd9e6"
COLOURS = {1: "#f07178", 2: "#8fd18b", 5: "#cf9bf2"}
# Fonts leave gaps between these, so they are drawn: blocks as a top and a height, lines as paths.
BLOCKS = {"▀": (0, .5), **{c: (1 - n / 8, n / 8) for n, c in enumerate("▁▂▃▄▅▆▇█", 1)}}
X, Y = W / 2, H / 2
LINES = {"─": f"m0 {Y}h{W}", "│": f"m{X} 0v{H}", "╭": f"m{W} {Y}q{-X} 0 {-X} {Y}", "╮": f"m0 {Y}q{X} 0 {X} {Y}",
         "╰": f"m{W} {Y}q{-X} 0 {-X} {-Y}", "╯": f"m0 {Y}q{X} 0 {X} {-Y}"}


def capture():
    subprocess.run(["cargo", "build", "--quiet"], cwd=DOCS, check=True)
    binary = Path(os.environ.get("CARGO_TARGET_DIR", DOCS.parent / "target")) / "debug/ritual"
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "RITUAL_LIBRARY": f"{home}/library", "RITUAL_STATE": f"{home}/state", "NO_COLOR": ""}

        def tmux(*words):
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{home}/socket", *map(str, words)]
            return subprocess.run(command, env=env, check=True, capture_output=True, encoding="utf-8").stdout

        def wait_for(words):
            for _ in range(200):
                if words in tmux("capture-pane", "-p"):
                    return
                time.sleep(.05)
            raise SystemExit(f"The screen never showed {words!r}.")

        tmux("new", "-d", "-x", COLUMNS, "-y", ROWS, binary, ";", "set", "-g", "status", "off")
        try:
            tmux("resize-window", "-x", COLUMNS, "-y", ROWS)
            wait_for("[Library]")
            for key, words in STEPS:
                tmux("send-keys", key)
                wait_for(words)
            workbench = tmux("capture-pane", "-p", "-e", "-N")
            tmux("new-window", binary, "watch")
            tmux("resize-window", "-x", COLUMNS, "-y", ROWS)
            wait_for("One more miss")
            return workbench + "\x1b[0m" + "─" * COLUMNS + "\n" + tmux("capture-pane", "-p", "-e", "-N")
        finally:
            tmux("kill-server")


def cells(screen):
    """Each character's column, row, colour and set of attributes."""
    colour, attributes = INK, set()
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                yield column, row, character, colour, frozenset(attributes)
                column += 1
                continue
            codes = iter(int(code or 0) for code in codes.split(";"))
            for code in codes:
                if code == 38:
                    colour = COLOURS[(next(codes), next(codes))[1]]
                elif code in (0, 39) or 30 <= code < 38:
                    colour = COLOURS.get(code - 30, INK)
                attributes -= {0: {1, 2, 7}, 22: {1, 2}, 27: {7}}.get(code, set())
                attributes |= {code} & {1, 2, 7}


def draw(screen):
    shapes, lines, words = [], [], {}
    for column, row, character, colour, attributes in cells(screen):
        x, y = MARGIN + column * W, MARGIN + row * H
        if 7 in attributes:
            shapes.append(f'<rect x="{x}" y="{y}" width="{W}" height="{H}" fill="{colour}"/>')
            colour = PAPER
        if character in LINES:
            lines.append(f"M{x} {y}{LINES[character]}")
        elif character in BLOCKS or character == "░":
            top, height = BLOCKS.get(character, (0, 1))
            fill = colour if character in BLOCKS else "#3a3847"
            shapes.append(f'<rect x="{x}" y="{y + top * H}" width="{W}" height="{height * H}" fill="{fill}"/>')
        elif character != " ":
            style = f'fill="{colour}"' + ' font-weight="bold"' * (1 in attributes) + ' opacity=".6"' * (2 in attributes)
            words.setdefault((y + 14, style), []).append((x, character))
    texts = [f'<text y="{y}" x="{" ".join(str(x) for x, _ in run)}" {style}>{html.escape("".join(c for _, c in run))}</text>'
             for (y, style), run in words.items()]
    width, height = COLUMNS * W + 2 * MARGIN, len(screen.splitlines()) * H + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        f'<g shape-rendering="crispEdges">{"".join(shapes)}</g>',
        f'<path d="{"".join(lines)}" fill="none" stroke="#6f6c80"/>', *texts, "</svg>\n"])


if __name__ == "__main__":
    (DOCS / "workbench.svg").write_text(draw(capture()), encoding="utf-8")
