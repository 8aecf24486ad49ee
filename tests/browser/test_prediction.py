"""The same random games through the page's prediction and through Python."""

import json
from collections import Counter
from random import Random

from minewise.core.game import GameState, Rules, Status, apply_move
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.sight import visible_rows

REPLAY = """async (games) => {
    const screen = document.querySelector("script[type=module]").src;
    const { Board } = await import(new URL("../game/predict.js", screen));
    return JSON.stringify(JSON.parse(games).map(({ view, moves }) => {
        const board = new Board(view);
        return moves.map((move) => {
            board.apply(move);
            return [board.cells.join(""), board.status, board.endedBy, board.minesLeft, board.clicks];
        });
    }));
}"""


def random_game(random):
    width, height = random.randint(4, 12), random.randint(4, 12)
    squares = [(x, y) for x in range(width) for y in range(height)]
    grid = Grid(width, height, frozenset(random.sample(squares, random.choice([0, 0, 5]))))
    squares = grid.squares(grid.everything)
    mines = random.sample(squares, random.randint(1, len(squares) // 4))
    return GameState(Rules(grid, len(mines)), Layout(grid, grid.bits(mines)))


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


def test_the_page_predicts_what_python_decides(desktop):
    random = Random(2026)
    games, expected, endings = [], [], Counter()
    for _ in range(400):
        game = random_game(random)
        grid = game.rules.grid
        view = {"width": grid.width, "height": grid.height, "mines": game.rules.mines, "clicks": 0}
        view |= {
            "rows": visible_rows(game),
            "layout": game.layout.rows,
            "status": "playing",
            "ended_by": None,
        }
        care = random.choice([0.6, 0.9, 0.99])
        moves, states, past_the_end = [], [], 0
        while len(moves) < 200 and past_the_end < 2:
            move = random_move(game, random, care)
            game = apply_move(game, move)
            moves.append({"kind": move.kind, "x": move.square[0], "y": move.square[1]})
            states.append(
                ["".join(visible_rows(game)), game.status, game.ended_by, game.mines_left, game.clicks]
            )
            past_the_end += game.status is not Status.PLAYING
        games.append({"view": view, "moves": moves})
        expected.append(states)
        endings[game.status, game.ended_by] += 1

    assert min(endings[status, kind] for status in ("won", "lost") for kind in ("open", "chord")) >= 5, (
        endings
    )
    desktop.page.goto(desktop.server.url)
    predicted = json.loads(desktop.page.evaluate(REPLAY, json.dumps(games)))
    for game, page_states, python_states in zip(games, predicted, expected, strict=True):
        assert page_states == python_states, game
