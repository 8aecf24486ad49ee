"""A replay's mode and date, as they are read and as they are written again."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import ms_toollib
import pytest

from minewise.formats import Contents, ReplayMode, read_replay, write_contents
from minewise.formats.writing import list_caveats
from tests.formats.builders import GAME, avf, evf, mvf, old_mvf, rawvf, rmv

KINDS_BY_CODE = [
    *("classic", "known-board", "hinted", "density", "windows-7"),
    *["no-guess"] * 4,
    *["guess-forgiving"] * 2,
]
RANKED = {"classic", "no-guess", "density", "windows-7"}
MOMENT = datetime(2021, 6, 3, 23, 14, 31, 437_000)


def assert_kind(data, kind):
    replay = read_replay(data)
    assert (replay.mode.kind, replay.is_ranked) == (kind, kind in RANKED)


@pytest.mark.parametrize(("code", "kind"), list(enumerate(KINDS_BY_CODE)))
def test_evf_and_rmv_give_a_mode_whose_code_survives_conversion(code, kind):
    for data in (evf(mode=code), evf(mode=code, version=2), rmv(mode=code), rmv(mode=code, version=1)):
        assert_kind(data, kind)
        text = write_contents(read_replay(data), "rawvf")
        video = ms_toollib.EvfVideo(raw_data=list(write_contents(read_replay(text), "evf")))
        video.parse()
        assert video.mode == code


@pytest.mark.parametrize(
    ("code", "kind"), list(enumerate(["unknown", "classic", "density", "known-board", "hinted", "unknown"]))
)
def test_mvf_gives_a_mode(code, kind):
    for year in (b"5", b"7", b""):
        assert_kind(mvf(year=year, mode=code), kind)
    assert_kind(mvf(year=b"8", mode=code), "unknown" if kind in RANKED else kind)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("", "classic"),
        ("CLASSIC", "classic"),
        ("upk", "known-board"),
        ("Cheat (hinted)", "hinted"),
        ("Classic (hinted)", "hinted"),
        ("No Guess, UPK", "known-board"),
        ("Lucky", "guess-forgiving"),
        ("Density", "density"),
        ("no-guess", "no-guess"),
        ("NoGuess", "no-guess"),
        ("Classic with undo", "unknown"),
        ("Classic 作弊", "unknown"),
        ("?", "unknown"),
    ],
)
def test_rawvf_gives_a_mode(text, kind):
    assert_kind(rawvf(header=f"Mode: {text}").encode(), kind)


def test_formats_with_no_mode_are_classic():
    assert_kind(avf(), "classic")
    assert_kind(old_mvf(), "classic")


def test_a_loss_or_a_single_click_is_not_ranked():
    assert not read_replay(evf(GAME[:5])).is_ranked
    one_click = read_replay(rawvf([(0, "lc", 56, 8), (0, "lr", 56, 8)], rows=["*..."]).encode())
    assert (one_click.won, one_click.is_ranked) == (True, False)


def test_a_game_that_metasweeper_calls_unfair_is_hinted_but_a_copy_of_a_fair_one_is_not():
    def record(summary, started=b"1725048701386418"):
        data = evf(version=3, summary=summary).replace(b"Meta", "元3.1.9".encode())
        return data.replace(b"\x001\0", b"\0" + started + b"\0")

    assert_kind(record(0x80), "hinted")
    assert_kind(record(0xE0), "classic")
    assert_kind(write_contents(read_replay(record(0xE0)), "evf"), "classic")
    assert_kind(record(0x80, started=b"0"), "classic")


@pytest.mark.parametrize("mode", ReplayMode)
@pytest.mark.parametrize("name", ["evf", "rawvf"])
def test_every_mode_and_the_date_are_written(mode, name):
    played_at = MOMENT.replace(tzinfo=timezone(timedelta(hours=-4)))
    copy = read_replay(write_contents(replace(read_replay(avf()), mode=mode, played_at=played_at), name))
    assert (copy.mode, copy.played_at) == (mode, played_at)


def test_a_date_with_no_zone_stays_so_in_rawvf_and_is_this_computers_in_evf():
    replay = replace(read_replay(avf()), played_at=MOMENT)
    assert read_replay(write_contents(replay, "rawvf")).played_at == MOMENT
    assert read_replay(write_contents(replay, "evf")).played_at == MOMENT.astimezone(UTC)
    assert "no time zone" in list_caveats(Contents.from_replay(replay), "evf")[0]


@pytest.mark.parametrize("name", ["evf", "rawvf"])
def test_no_date_is_made_up(name):
    assert read_replay(write_contents(read_replay(old_mvf()), name)).played_at is None


def test_metasweepers_library_reads_the_names_and_dates_of_a_converted_file():
    data = write_contents(replace(read_replay(evf()), played_at=MOMENT.replace(tzinfo=UTC)), "evf")
    video = ms_toollib.EvfVideo(raw_data=list(data))
    video.parse()
    assert (data[1] & 0x08, video.software, video.player_identifier) == (0x08, "Meta", "Ann")
    assert (video.start_time, video.end_time) == (1_622_762_071_437_000, 1_622_762_073_937_000)
