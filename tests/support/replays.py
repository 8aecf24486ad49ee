"""Replay files of games that a bot plays, with a pointer that travels between its clicks."""

import csv
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from random import Random

from minewise.core.moves import Move, MoveKind
from minewise.core.size import PRESETS
from minewise.dealer.ordinary import deal_ordinary
from minewise.formats import replay_game, write_contents
from minewise.formats.parsing.events import EventKind
from tests.support.bots import FIRST_OPEN, plan_game

FIRST_DAY = datetime(2021, 1, 1, 12, tzinfo=UTC)


def make_replay(seed, size="beginner", click_ms=250, frame_ms=10):
    """An EVF file, dated `seed` days after the first day."""
    random, preset = Random(seed), PRESETS[size]
    layout = deal_ordinary(preset.grid, preset.mines, FIRST_OPEN, random)
    moves, path, clock_ms, place = [], [], 0, None
    for planned in plan_game(layout, random):
        target = [16 * planned[axis] + random.randint(4, 11) for axis in "xy"]
        gap_ms = round(click_ms * random.lognormvariate(0, 0.6)) + 1 if place else 0
        for step_ms in range(frame_ms, gap_ms, frame_ms):
            share = 1 - (1 - step_ms / gap_ms) ** 3
            x, y = (round(old + share * (new - old)) for old, new in zip(place, target, strict=True))
            path.append((clock_ms + step_ms, EventKind.MOVE, x, y))
        clock_ms, place = clock_ms + gap_ms, target
        moves.append(Move(MoveKind(planned["kind"]), (planned["x"], planned["y"]), clock_ms))
    return write_contents(replay_game(layout, moves, path=path, played_at=FIRST_DAY + timedelta(seed)), "evf")


def send(client, data, **query):
    """Import a replay, a set or a zip, and return the answer's lines."""
    answer = client.post("replays", content=data, params=query).raise_for_status()
    return list(map(json.loads, answer.text.splitlines()))


def list_history(client):
    return list(csv.DictReader(client.get("history.csv").content.decode("utf-8-sig").splitlines()))


def zip_up(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2019, 5, 6, 7, 8, 10)), data, method)
    return packed.getvalue()
