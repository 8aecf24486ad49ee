"""Fresh screenshots with known answers, to measure the picture reader.

Run from the project's root: `.venv/bin/python -m benchmarks.screenshots FOLDER [--set kept-out]`.
It plays each program with real clicks, and writes the pictures and an `expected.jsonl` into FOLDER. The set
`tuning` may be studied. The set `kept-out` has other skins, which are only for the final score.

It takes the displays :71 to :79 and the port 8420, and needs these Debian packages: xvfb, xdotool, openbox,
dbus, librsvg2-common, sgt-puzzles, gnome-mines, kmines, xdemineur, xbomb, ace-of-penguins and chromium.

No answer comes from the picture reader. Minewise's page states its own squares. In another program, tiles are
matched pixel by pixel, and a tile is given a number only when the rules of the game allow no other.
"""
