from itertools import pairwise
from random import Random

from minewise.core.moves import Move, MoveKind
from minewise.game.errors import ConflictError
from minewise.game.log import pack_moves, unpack_moves
from minewise.game.seat import Batch
from minewise.play.errors import NotFoundError
from minewise.play.games import saved
from minewise.play.games.moving import Delivery, MoveResult, make_moves
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, Caller
from minewise.store import players
from tests.support.seeding import seed_game


def test_every_kind_of_move_packs_as_it_always_has():
    moves = [Move(kind, (254, 1) if place < 6 else None, 2**31 - 1) for place, kind in enumerate(MoveKind)]
    assert unpack_moves(pack_moves(moves)) == moves
    assert (
        pack_moves([Move(MoveKind.FLAG, (3, 4), 258), Move(MoveKind.TICK)]).hex()
        == "0203040201000009ffff00000000"
    )


def test_any_stretch_of_a_long_record_reads_back(server, database):
    random, game_id = Random(0), seed_game(database, opened=None)[0]
    made = [Move(MoveKind.TICK, None, clock_ms) for clock_ms in range(1000)]
    cuts = sorted({0, 127, 128, 512, 1000, *random.sample(range(512, 1000), 5)})
    for first, end in pairwise(cuts):
        make_moves(database, [Delivery(LOCAL_CALLER, game_id, Batch("seed", first, made[first:end]))])
    with database.reading() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, game_id)
        for first in [*cuts, *random.sample(range(1000), 40)]:
            for count in (0, 1, 128, 500):
                assert (
                    saved.find_log(transaction, row, first).read(first, count) == made[first : first + count]
                )
        assert players.find_stored_kb(transaction, LOCAL_PLAYER) == row.stored_kb == 9


def test_batches_in_one_transaction_see_each_other_and_fail_alone(server, database):
    game_id = seed_game(database)[0]
    flag, question = (Move(kind, (8, 8)) for kind in (MoveKind.FLAG, MoveKind.QUESTION))
    off_the_board = Move(MoveKind.FLAG, (50, 50))
    sent = [(1, [flag]), (1, [question]), (2, [question, off_the_board]), (1, [flag, flag])]
    batches = [Delivery(LOCAL_CALLER, game_id, Batch("seed", first, moves)) for first, moves in sent]
    answers = make_moves(
        database, [Delivery(Caller("stranger"), game_id, Batch("seed", 1, [flag])), *batches]
    )
    assert [type(answer) for answer in answers[:3]] == [NotFoundError, MoveResult, ConflictError]
    assert "not on the" in str(answers[3])
    with database.reading() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, game_id)
        assert saved.find_log(transaction, row).read(1, 9) == [flag, flag]
