#!/usr/bin/env python3
"""Draws the manual's pictures from the real program, on empty libraries of its own. It needs tmux and Chromium."""

import html
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
COLUMNS, ROWS = 80, 24

# A step is a key and the words to wait for after it, or the name of a picture to take.
EVENING = [
    ("BTab", "[Solo]"), ("BTab", "[Journal]"), ("BTab", "Nobody yet"), ("Enter", "Odile"),
    ("End", "▸ Berrit"), ("-", "Hurt Berrit"), ("6", "6"), ("0", "60"), ("Enter", "dead"), "party.svg",
    ("Escape", "[Library]"), ("P", "Where will"), ("c", "http"), ("Escape", "all commands"),
    ("n", "A new ritual"), *[(letter, "/ ") for letter in "raise"], ("Enter", "[Design]"),
    *[("Down", "DC")] * 4, ("Down", "full moon"), "designer.svg",
    ("t", "With what we know"), "suggestions.svg",
    ("Enter", "never learned"), ("3", "Next"), ("9", "Roll: 9"), ("Enter", "1:00"), ("8", "Roll: 8"), ("Enter", "2:00"),
    ("2", "Roll: 2"), ("Enter", "One more miss"), "casting.svg", "page.png",
    *[("9", "Roll: 9"), ("Enter", "Raise Dead")] * 2, ("9", "Roll: 9"), ("Enter", "It works"), "ending.svg",
]
SOLO = [("BTab", "[Solo]"), ("Enter", "level"), ("Enter", "Go on"), ("Enter", "Takes"), "solo.svg"]

W, H, MARGIN = 9, 19, 14
PAPER, INK = "#1b1a23", "#dcd9e6"
COLOURS = {1: "#f07178", 2: "#8fd18b", 3: "#e6c07b", 5: "#cf9bf2", 6: "#7fd4d4"}
# Fonts leave gaps between these, so they are drawn: blocks as a top and a height, lines as paths.
BLOCKS = {"▀": (0, .5), **{c: (1 - n / 8, n / 8) for n, c in enumerate("▁▂▃▄▅▆▇█", 1)}}
X, Y = W / 2, H / 2
LINES = {"─": f"m0 {Y}h{W}", "│": f"m{X} 0v{H}", "╭": f"m{W} {Y}q{-X} 0 {-X} {Y}", "╮": f"m0 {Y}q{X} 0 {X} {Y}",
         "├": f"m{X} 0v{H}m0 {-Y}h{X}", "┤": f"m{X} 0v{H}m0 {-Y}h{-X}",
         "╰": f"m{W} {Y}q{-X} 0 {-X} {-Y}", "╯": f"m0 {Y}q{X} 0 {X} {-Y}"}


def play(binary, steps):
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "RITUAL_LIBRARY": f"{home}/library", "RITUAL_STATE": f"{home}/state", "NO_COLOR": ""}
        address = None

        def tmux(*words):
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{home}/socket", *map(str, words)]
            return subprocess.run(command, env=env, check=True, capture_output=True, encoding="utf-8").stdout

        def wait_for(words):
            for _ in range(50):
                time.sleep(.2)
                if words in (screen := tmux("capture-pane", "-p")):
                    return screen
            raise SystemExit(f"The screen never showed {words!r}:\n{screen}")

        tmux("new", "-d", "-x", COLUMNS, "-y", ROWS, binary, ";", "set", "-g", "status", "off")
        try:
            tmux("resize-window", "-x", COLUMNS, "-y", ROWS)
            wait_for("[Library]")
            for step in steps:
                if isinstance(step, tuple):
                    tmux("send-keys", step[0])
                    if found := re.search(r"http://\S+/", wait_for(step[1])):
                        address = found[0]
                elif step.endswith(".svg"):
                    (HERE / step).write_text(draw(tmux("capture-pane", "-p", "-e", "-N")), encoding="utf-8")
                else:
                    photograph(address, HERE / step, home)
        finally:
            tmux("kill-server")


def photograph(address, file, home):
    # The page never finishes loading, since it listens for news, so the browser is given a time.
    subprocess.run(["chromium", "--headless", "--no-sandbox", "--hide-scrollbars", "--force-prefers-reduced-motion",
                    f"--user-data-dir={home}/browser", "--window-size=1100,620", "--timeout=4000",
                    f"--screenshot={file}", address], check=True, capture_output=True)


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
    subprocess.run(["cargo", "build", "--quiet"], cwd=HERE, check=True)
    built = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent.parent / "target")) / "debug/ritual"
    play(built, EVENING)
    play(built, SOLO)
