"""`minewise inspect`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import draw_layout
from minewise.cli.errors import BAD_INPUT, print_error
from minewise.cli.files import label_file, load_contents, to_printable
from minewise.cli.options import JsonOption
from minewise.core.errors import MinewiseError
from minewise.core.figures import measure
from minewise.core.layout import Layout
from minewise.formats import Contents, Replay
from minewise.formats.catalogue import FORMATS

_LABEL_WIDTH = 11
_OUTCOME_STYLES = {"won": "green", "lost": "red", "unfinished": "yellow"}


def inspect(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Boards, positions or replays, or - to read one in."),
    ],
    as_json: JsonOption = False,
) -> None:
    """Show what each file holds: its size and 3BV, and a replay's time and clicks."""
    console = Console(highlight=False, soft_wrap=True)
    failed = has_replay = False
    for name in files:
        try:
            contents = load_contents(name)
        except MinewiseError as error:
            print_error(str(error))
            failed = True
            continue
        has_replay |= contents.replay is not None
        if as_json:
            print(json.dumps({"file": name, **_to_facts(contents)}), flush=True)
        else:
            console.print(*_draw(name, contents, with_board=len(files) == 1), "", sep="\n")
    if has_replay and not as_json:
        console.print("Replays are not verified: Minewise cannot tell whether one is genuine.", style="dim")
    if failed:
        raise typer.Exit(BAD_INPUT)


def _to_facts(contents: Contents) -> dict[str, object]:
    layout, replay, size = contents.layout, contents.replay, contents.size
    figures = layout and measure(layout)
    facts: dict[str, object] = {
        "format": contents.format,
        "kind": contents.kind,
        **asdict(size),
        "3bv": figures and figures.bbbv,
        "openings": figures and figures.openings,
        "islands": figures and figures.islands,
        "rows": layout and layout.rows,
    }
    if replay:
        facts |= {"time_ms": replay.time_ms, "won": replay.won, "outcome": replay.outcome}
        facts |= asdict(replay.clicks)
        facts |= {"player": replay.player, "program": replay.program, "warning": replay.warning or None}
    return facts


def _draw(name: str, contents: Contents, *, with_board: bool) -> Iterator[Text]:
    """`Text` is never read as markup, so a name cannot style or break the output."""
    size, layout, position = contents.size, contents.layout, contents.position
    yield Text(to_printable(label_file(name)), "bold")
    yield _entry("Format", f"{FORMATS[contents.format].title} {contents.kind}")
    yield _entry("Board", f"{size.width}x{size.height}, {_count(size.mines, 'mine')}")
    if position:
        yield _entry("Squares", f"{len(position.numbers)} open, {len(position.flags)} flagged")
    yield _entry("3BV", _describe_work(layout) if layout else "unknown, since the mines are not all shown")
    if contents.replay:
        yield from _draw_replay(contents.replay)
    if layout and with_board:
        yield Text()
        yield from (Text.assemble("  ", row) for row in draw_layout(layout))


def _draw_replay(replay: Replay) -> Iterator[Text]:
    clicks, outcome = replay.clicks, replay.outcome
    result = f"{outcome} {'in' if replay.won else 'after'} {replay.time_ms / 1000:.3f} s"
    yield _entry("Result", result, _OUTCOME_STYLES[outcome])
    yield _entry("Clicks", f"{clicks.left} left, {clicks.right} right, {_count(clicks.chord, 'chord')}")
    for label, text in (("Player", replay.player), ("Program", replay.program)):
        if text:
            yield _entry(label, text)
    if replay.warning:
        yield _entry("Warning", replay.warning, "yellow")


def _describe_work(layout: Layout) -> str:
    figures = measure(layout)
    return (
        f"{figures.bbbv}, with {_count(figures.openings, 'opening')} and {_count(figures.islands, 'island')}"
    )


def _entry(label: str, value: str, style: str = "") -> Text:
    return Text.assemble((f"  {label}".ljust(_LABEL_WIDTH), "dim"), (to_printable(value), style))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
