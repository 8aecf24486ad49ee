"""`minewise inspect`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import draw_layout
from minewise.cli.errors import BAD_INPUT, print_error, print_warning
from minewise.cli.files import generate_names, label_file, load, to_printable
from minewise.cli.options import JsonOption
from minewise.cli.reports import in_reading_order
from minewise.cli.sighting import print_sighting
from minewise.cli.tables import Facts, ShowFacts, start_csv, start_table
from minewise.core.errors import MinewiseError
from minewise.core.figures import measure
from minewise.core.grid import describe
from minewise.core.position import Position, mine_text_rows
from minewise.core.sides import in_order
from minewise.formats import Contents, Replay, choose_game, read_contents
from minewise.formats.catalogue import FORMATS
from minewise.formats.sighting import Sighting
from minewise.text.numbers import counted

_LABEL_WIDTH = 11
_OUTCOME_STYLES = {"won": "green", "lost": "red", "unfinished": "yellow"}


def inspect(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Boards, positions, replays or folders, or - to read one in."),
    ],
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row a game, for a spreadsheet.")] = False,
) -> None:
    """Show what each file holds: its size, 3BV and ZiNi, and a replay's time, pace and clicks."""
    if as_json and as_csv:
        raise MinewiseError("Choose --json or --csv, not both.")
    console = Console(highlight=False, soft_wrap=True)
    names = list(generate_names(files))
    if not names:
        raise MinewiseError(f"There are no files in {label_file(files[0])}.")
    show = _print_json if as_json else start_csv() if as_csv else start_table(names) if names[1:] else None
    failed = has_replay = False
    for name in names:
        try:
            contents = load(name, read_contents)
        except MinewiseError as error:
            print_error(str(error))
            failed = True
            continue
        has_replay |= bool(contents.replay or contents.games)
        print_warning(contents.warning and f"{label_file(name)}: {contents.warning}")
        if contents.games:
            failed |= not _list_games(console, name, contents, show)
        elif show:
            show({"file": name, **_to_facts(contents)})
        else:
            console.print(*_draw(name, contents), "", sep="\n")
            print_sighting(console, contents)
    if has_replay and not (as_json or as_csv):
        console.print("Replays are not verified: Minewise cannot tell whether one is genuine.", style="dim")
    if failed:
        raise typer.Exit(BAD_INPUT)


def _print_json(facts: Facts) -> None:
    print(json.dumps(facts), flush=True)


def _list_games(console: Console, name: str, contents: Contents, show: ShowFacts | None) -> bool:
    """Print a line for each game of a set, and return whether all could be read."""
    if not show:
        console.print(Text(to_printable(label_file(name)), "bold"))
    is_whole = True
    for number, entry in enumerate(contents.games, 1):
        try:
            game = choose_game(contents, number)
        except MinewiseError as error:
            print_error(f"{label_file(name)}: {error}")
            is_whole = False
            continue
        if show:
            show({"file": name, "game": number, "name": entry.name, **_to_facts(game)})
            continue
        replay = game.require_replay()
        facts = (
            replay.result,
            game.summary,
            f"3BV {measure(replay.layout).bbbv}",
            replay.mode.note,
            entry.name,
        )
        line = "; ".join(filter(None, facts))
        console.print(_entry(f"Game {number} ", line, _OUTCOME_STYLES[replay.outcome]))
    return is_whole


def _to_facts(contents: Contents) -> Facts:
    layout, replay, size = contents.layout, contents.replay, contents.size
    figures = layout and measure(layout)
    facts: Facts = {
        "format": contents.format,
        "kind": contents.kind,
        **asdict(size),
        "mines": contents.mine_count,
        "3bv": figures and figures.bbbv,
        "openings": figures and figures.openings,
        "islands": figures and figures.islands,
        "zini": figures and figures.zini,
        "human_zini": figures and figures.human_zini,
        "rows": layout and layout.rows,
        "start": contents.start,
        "warning": (replay.warning if replay else contents.warning) or None,
    }
    if contents.position:
        facts |= _to_position_facts(contents.position, contents.sighting)
    if replay:
        facts |= {"time_ms": replay.time_ms, "won": replay.won, "outcome": replay.outcome}
        facts |= {"mode": replay.mode.kind, "ranked": replay.is_ranked}
        facts |= asdict(replay.clicks)
        facts |= {"player": replay.player, "program": replay.program}
        pace = replay.measure_pace()
        facts |= {"3bv_solved": pace.solved, "3bv_per_second": pace.per_second, "ioe": pace.ioe}
        facts |= {"estimated_ms": pace.estimated_ms}
        played_at = _on_this_clock(replay.played_at)
        facts |= {"played_at": played_at and played_at.isoformat(timespec="seconds")}
    return facts


def _to_position_facts(position: Position, sighting: Sighting | None) -> Facts:
    return {
        "position": sighting.rows
        if sighting
        else [row.replace("?", "*") for row in mine_text_rows(position)],
        "cut": in_order(position.cut),
        "unsure": in_reading_order(sighting.unsure) if sighting else [],
        "counter": sighting and sighting.counter,
    }


def _on_this_clock(moment: datetime | None) -> datetime | None:
    """The date on this computer's clock. One with no time zone is on its player's clock already."""
    return moment.astimezone() if moment and moment.tzinfo else moment


def _draw(name: str, contents: Contents) -> Iterator[Text]:
    """The lines to print. `Text` is never read as markup, so a name cannot style or break the output."""
    layout, position = contents.layout, contents.position
    yield Text(to_printable(label_file(name)), "bold")
    yield _entry("Format", f"{contents.kind}, as {FORMATS[contents.format].title}")
    yield _entry("Board", contents.summary)
    if contents.start:
        yield _entry("Start", describe(contents.start))
    if position:
        hidden = f", {len(position.hidden)} hidden or doubted" if position.hidden else ""
        yield _entry("Squares", f"{len(position.numbers)} open, {len(position.flags)} flagged{hidden}")
        if position.cut:
            doubt = ", unless it is whole" if contents.may_be_whole else ""
            yield _entry("Cut", ", ".join(in_order(position.cut)) + doubt)
    if layout:
        figures = measure(layout)
        openings, islands = counted(figures.openings, "opening"), counted(figures.islands, "island")
        yield _entry("3BV", f"{figures.bbbv}, with {openings} and {islands}")
        yield _entry("ZiNi", f"{figures.zini}, and Human ZiNi {figures.human_zini}")
    else:
        yield _entry("3BV", "unknown, since the mines are not all shown")
    if contents.replay:
        yield from _draw_replay(contents.replay)
    if layout:
        yield Text()
        yield from (Text.assemble("  ", row) for row in draw_layout(layout, contents.start))


def _draw_replay(replay: Replay) -> Iterator[Text]:
    clicks = replay.clicks
    yield _entry("Result", replay.result, _OUTCOME_STYLES[replay.outcome])
    yield _entry("Clicks", f"{clicks.left} left, {clicks.right} right, {counted(clicks.chord, 'chord')}")
    played = f"{_on_this_clock(replay.played_at):%Y-%m-%d %H:%M %Z}".strip() if replay.played_at else ""
    notes = {
        "Mode": replay.mode.note,
        "Pace": _describe_pace(replay),
        "Played": played,
        "Player": replay.player,
        "Program": replay.program,
    }
    for label, text in notes.items():
        if text:
            yield _entry(label, text)
    if replay.warning:
        yield _entry("Warning", replay.warning, "yellow")


def _describe_pace(replay: Replay) -> str:
    pace = replay.measure_pace()
    parts = (
        f"{pace.solved}/{pace.bbbv} 3BV",
        pace.per_second and f"{pace.per_second:.3f} 3BV/s",
        pace.ioe and f"IOE {pace.ioe:.3f}",
        not replay.won and pace.estimated_ms and f"on course for {pace.estimated_ms / 1000:.3f} s",
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def _entry(label: str, value: str, style: str = "") -> Text:
    return Text.assemble((f"  {label}".ljust(_LABEL_WIDTH), "dim"), (to_printable(value), style))
