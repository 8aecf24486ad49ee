"""The same random games through the page's prediction and through Python."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from minewise.core.figures import measure
from minewise.core.game import GameState, Guessing, Rules, Status, apply_move, find_targets
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of, visible_rows
from minewise.dealer.fair import find_proved
from minewise.game.session import Session
from minewise.game.view import GameView
from minewise.modes.base.mode import ModeState, Nothing
from minewise.modes.boss.roster import Attack
from minewise.modes.classic.rules import Classic
from minewise.play.games.encoding import encode_record
from minewise.solver.solution import solve
from tests.support.fighter import begin_fight

REPLAY = """async (games) => {
    const main = document.querySelector("script[type=module]").src;
    const { Board } = await import(new URL("joined/game.js", main));
    const { BattleBoard } = await import(new URL("modes/battle-board.js", main));
    const { FairBoard } = await import(new URL("modes/fair-board.js", main));
    return JSON.stringify(JSON.parse(games).map(({ view, moves }) => {
        const Rules = view.scene?.battle ? BattleBoard : view.guessing === "chance" ? Board : FairBoard;
        let board = new Rules(view);
        return moves.map((move) => {
            board = board.after(move);
            return [board.cells.join(""), board.status, board.endedBy, board.minesLeft, board.clicks];
        });
    }));
}"""
MEASURE = """async (views) => {
    const main = document.querySelector("script[type=module]").src;
    const { Board } = await import(new URL("joined/game.js", main));
    return JSON.parse(views).map((view) => new Board(view).units.length);
}"""


def random_game(random):
    width, height = random.randint(4, 12), random.randint(4, 12)
    squares = [(x, y) for x in range(width) for y in range(height)]
    grid = Grid(width, height, frozenset(random.sample(squares, random.choice([0, 0, 5]))))
    squares = grid.squares(grid.everything)
    mines = random.sample(squares, random.randint(1, len(squares) // 4))
    lives = random.choice([1, 1, 1, 3, None])
    treasure = grid.bits(random.sample(squares, 2 if lives == 3 else 0)) & ~grid.bits(mines)
    return GameState(Rules(grid, len(mines), lives=lives), Layout(grid, grid.bits(mines)), treasure=treasure)


def random_move(game, random, care):
    """Mostly a sensible move, so that games last and chords work; now and then any move at all."""
    grid = game.rules.grid
    kind = random.choice(
        [MoveKind.OPEN, MoveKind.FLAG, MoveKind.CHORD] * 2 + [MoveKind.QUESTION, MoveKind.UNMARK]
    )
    sensible = {
        MoveKind.OPEN: game.layout.safe_bits & ~game.opened,
        MoveKind.FLAG: game.layout.mine_bits if random.random() < care else grid.spread(game.opened),
        MoveKind.CHORD: game.opened,
    }.get(kind, game.flags & game.layout.safe_bits)
    return Move(
        kind,
        random.choice(grid.squares(sensible if sensible and random.random() < care else grid.everything)),
    )


def view_of(mode, game, proved=0):
    return encode_record(GameView.of(Session("id", mode, game), proved=proved))


def as_json(move):
    return {"kind": move.kind, "clock_ms": move.clock_ms} | dict(zip("xy", move.square or (), strict=False))


def state_of(board):
    return ["".join(visible_rows(board)), board.status, board.ended_by, board.mines_left, board.clicks]


def assert_predicted(player, games, expected):
    player.page.goto(player.server.url)
    predicted = json.loads(player.page.evaluate(REPLAY, json.dumps(games)))
    for game, page_states, python_states in zip(games, predicted, expected, strict=True):
        assert page_states == python_states, game


def test_the_page_predicts_what_python_decides(desktop):
    random = Random(2026)
    games, expected, endings = [], [], Counter()
    for _ in range(500):
        board = random_game(random)
        view = view_of(Classic(9, 9, 10), ModeState(board, Nothing()))
        care = random.choice([0.6, 0.9, 0.99])
        moves, states, past_the_end = [], [], 0
        while len(moves) < 200 and past_the_end < 2:
            move = random_move(board, random, care)
            board = apply_move(board, move)
            moves.append(as_json(move))
            states.append(state_of(board))
            past_the_end += board.status is not Status.PLAYING
        games.append({"view": view, "moves": moves})
        expected.append(states)
        endings[board.status, board.ended_by] += 1
    assert min(endings[status, kind] for status in ("won", "lost") for kind in ("open", "chord")) >= 5, (
        endings
    )
    assert_predicted(desktop, games, expected)


def test_the_page_waits_exactly_where_the_mines_may_move(desktop):
    random = Random(2029)
    games, expected, seen = [], [], Counter()
    for guessing in [Guessing.FAIR, Guessing.STRICT] * 60:
        grid = Grid(random.randint(4, 12), random.randint(4, 12))
        mines = random.sample(grid.squares(grid.everything), grid.width * grid.height // 5)
        board = GameState(Rules(grid, len(mines), guessing=guessing), Layout(grid, grid.bits(mines)))
        while board.status is Status.PLAYING and board.clicks < 60:
            move, solution = random_move(board, random, 0.7), solve(position_of(board))
            targets = find_targets(board, move)
            is_guess = board.opened and not solution.safe.issuperset(board.rules.grid.squares(targets))
            waits = bool(targets & board.layout.mine_bits or (guessing is Guessing.STRICT and is_guess))
            view = view_of(Classic(9, 9, 10), ModeState(board, Nothing()), find_proved(board))
            after = apply_move(board, move)
            games.append({"view": view, "moves": [as_json(move)]})
            expected.append([state_of(replace(board, clicks=after.clicks) if waits else after)])
            seen[guessing, waits] += bool(targets)
            board = after
    assert min(seen.values()) >= 10, seen
    assert_predicted(desktop, games, expected)


def test_the_page_measures_the_same_3bv(desktop):
    random = Random(2028)
    boards = [random_game(random) for _ in range(200)]
    views = [view_of(Classic(9, 9, 10), ModeState(board, Nothing())) for board in boards]
    desktop.page.goto(desktop.server.url)
    assert desktop.page.evaluate(MEASURE, json.dumps(views)) == [
        measure(board.layout).bbbv for board in boards
    ]


def test_the_page_predicts_attacks_and_the_next_board(desktop):
    random = Random(2027)
    games, expected, seen = [], [], Counter()
    for boss, seed in product(range(1, 6), range(4)):
        mode, game = begin_fight(boss, seed)
        move = Move(MoveKind.OPEN, game.board.rules.start)
        while (after := mode.apply(game, move)).board.status is Status.PLAYING:
            games.append({"view": view_of(mode, game), "moves": [as_json(move)]})
            expected.append([state_of(after.board)])
            seen.update(blow.attack for blow in after.extra.blows if blow.landed)
            seen["next board"] += after.extra.boards_cleared > game.extra.boards_cleared
            game, board = after, after.board
            move = (
                random_move(board, random, 0.99) if board.opened else Move(MoveKind.OPEN, board.rules.start)
            )
            move = replace(move, clock_ms=board.clock_ms + random.randrange(500))
    assert min(seen[event] for event in [*Attack, "next board"]) >= 5, seen
    assert_predicted(desktop, games, expected)
