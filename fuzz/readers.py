"""Fuzzes one format's reader: python fuzz/readers.py FORMAT [--seconds N] [--seeds FOLDER]

A reader must refuse its input in one printable line, or give something that can be written again.

Run it with `PYTHONPATH=src`, in an environment of its own that has `atheris`, for some minutes a format. It
starts from files that Minewise writes, and from those in FOLDER, which AVF, RMV and MVF need to get far.
Small files fuzz fastest. A failing input is saved and named: add it to `tests/formats` with the fix.
"""

import argparse
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris
from PIL import Image

with atheris.instrument_imports(
    include=["minewise.formats", "minewise.core.lines", "minewise.core.position_text"]
):
    from minewise.core.errors import MinewiseError
    from minewise.core.layout import Layout
    from minewise.core.moves import Move, MoveKind
    from minewise.formats import UnwritableFileError, read_contents, replay_game, write_contents
    from minewise.formats.catalogue import FORMATS, NOTATIONS, Format
    from minewise.formats.pasted.source import Pasted, to_plain_text

TYPED = (
    "2 mines\nx!xxx\n11211",
    "*1 \n11 ",
    "[[1,0],[0,0]]",
    "||:bomb:||:one:",
    "5x3:0,2,m405e",
    "b=43&m=g08",
    "Stuck, with 2 mines left.\n  A B C\n1 x x x\n2 1 2 1",
    "[?][?][ ]\n[1][1][ ]",
    "analysis=aeadaaacVltle",
    '{"x_size": 4, "y_size": 3, "mine_coords": [[0, 0]]}',
    "SAVEFILE:1:S\nGAME:5:Mines\nPARAMS:3:5x3\nDESC:9:0,2,u8402\nNSTATES:1:2\nSTATEPOS:1:2\nMOVE:9:F0,1;C0,2",
)


def check(entry: Format, data: bytes) -> None:
    source = Pasted(to_plain_text(data.decode(errors="replace"))) if entry in NOTATIONS else data
    entry.recognise(source)
    try:
        contents = entry.read(source)
    except MinewiseError as error:
        message = str(error)
        assert message.isprintable(), message
        return
    if contents.layout:
        assert read_contents(write_contents(contents, "mbf"), "mbf").layout == contents.layout
    if replay := contents.replay:
        assert replay.final_state.status is replay.status
        assert min(replay.time_ms, *vars(replay.clicks).values()) >= 0
        for target in ("rawvf", "evf"):
            with suppress(UnwritableFileError):
                assert read_contents(write_contents(replay, target), target).layout == replay.layout


def write_own_seeds(folder: Path) -> None:
    layout = Layout.from_rows(["*...", "....", "...*"])
    clicks = [(MoveKind.OPEN, (1, 0)), (MoveKind.FLAG, (0, 0)), (MoveKind.CHORD, (1, 0))]
    replay = replay_game(
        layout, [Move(kind, square, 400 * turn) for turn, (kind, square) in enumerate(clicks)]
    )
    for entry in FORMATS.values():
        if entry.write:
            (folder / f"own.{entry.name}").write_bytes(write_contents(replay, entry.name))
    for kind in ("png", "jpg", "webp"):
        Image.new("P" if kind == "png" else "RGB", (40, 40)).save(folder / f"own.{kind}")
    (folder / "own-hex.txt").write_text(write_contents(layout, "mbf").hex(" "))
    for number, text in enumerate(["\n".join(layout.rows), *TYPED]):
        (folder / f"own-{number}.txt").write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz one format's reader.")
    parser.add_argument("format", choices=FORMATS)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--seeds", type=Path, help="a folder of files to start from, which is left as it is")
    arguments = parser.parse_args()
    # The fuzzer ends the process itself, so the corpus stays behind, with any input that fails.
    corpus = Path(tempfile.mkdtemp(prefix="minewise-fuzz-"))
    write_own_seeds(corpus)
    if arguments.seeds:
        shutil.copytree(arguments.seeds, corpus / "seeds", copy_function=shutil.copyfile)
    options = [f"-max_total_time={arguments.seconds}", "-max_len=8192", "-timeout=30"]
    command = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", *options]
    atheris.Setup(command, partial(check, FORMATS[arguments.format]))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
