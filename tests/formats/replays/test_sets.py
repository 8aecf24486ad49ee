"""Damage to one game of an EVFS set loses no other."""

import pytest

from minewise.formats import UnreadableFileError, choose_game, read_contents
from tests.formats.builders import evf, evfs
from tests.support.replays import make_replay

PLAYERS = ["Ann", "Bo", "Cy"]
GAMES = [evf(player=name.encode()) for name in PLAYERS]
WHOLE = evfs(GAMES)
STARTS = [len(evfs(GAMES[:count])) for count in range(len(GAMES) + 1)]


def read_players(data):
    """None for a game that is refused."""
    contents, players = read_contents(data, "games.evfs"), []
    for number in range(1, len(contents.games) + 1):
        try:
            players.append(choose_game(contents, number).replay.player)
        except UnreadableFileError:
            players.append(None)
    return players


@pytest.mark.parametrize("damaged", range(len(GAMES)))
def test_a_byte_that_is_changed_lost_or_added_costs_only_its_game(damaged):
    others = set(PLAYERS) - {PLAYERS[damaged]}
    start, end = STARTS[damaged : damaged + 2]
    for at in [*range(start, start + 30), *range(start + 30, end - 10, 9), *range(end - 10, end)]:
        for put in (b"\xff", b"\0", b"", b"\1\1"):
            assert others <= set(read_players(WHOLE[:at] + put + WHOLE[at + 1 :])), (at, put)


def test_a_set_that_is_cut_keeps_its_whole_games_and_refuses_the_last():
    for end in range(STARTS[2] + 1, STARTS[3]):
        assert read_players(WHOLE[:end]) == ["Ann", "Bo", None]
    with pytest.raises(UnreadableFileError, match=f"game 3 as EVF. It is cut off at byte {end}"):
        choose_game(read_contents(WHOLE[:end]), 3)


def test_a_set_is_known_by_its_second_game_if_the_first_is_damaged():
    assert read_contents(evfs([b"\xff" * 50, *GAMES])).format == "evfs"


@pytest.mark.parametrize("length", [0, len(GAMES[1]) + 90, 1 << 30])
def test_a_wrong_length_keeps_the_other_games_numbers(length):
    at = WHOLE.index(GAMES[1]) - 4
    assert read_players(WHOLE[:at] + length.to_bytes(4) + WHOLE[at + 4 :]) == ["Ann", None, "Cy"]


def test_a_pointers_movements_are_not_taken_for_the_start_of_a_game():
    for seed in range(12):
        whole = evfs([GAMES[0], make_replay(seed, "expert")])
        assert read_players(whole[:-200]) == ["Ann", None], seed
