import pytest

from minewise.core.game import Status
from minewise.core.visible import position_of
from minewise.training.course import LESSONS

WALKTHROUGHS = {name: lesson.walkthrough for name, lesson in LESSONS.items() if lesson.walkthrough}


@pytest.mark.parametrize("walkthrough", WALKTHROUGHS.values(), ids=WALKTHROUGHS)
def test_only_the_last_move_wins(walkthrough):
    *earlier, last = walkthrough.list_games()
    assert ({game.status for game in earlier}, last.status) == ({Status.PLAYING}, Status.WON)


@pytest.mark.parametrize("walkthrough", WALKTHROUGHS.values(), ids=WALKTHROUGHS)
def test_the_framed_number_alone_proves_each_move(walkthrough):
    games = walkthrough.list_games()
    for stage, before, after in zip(walkthrough.stages, games, games[1:], strict=False):
        if stage.number and stage.act:
            grid = before.rules.grid
            around = grid.spread(grid.bit(stage.number))
            needs = position_of(before).numbers[stage.number] - (around & before.flags).bit_count()
            covered = around & before.openable
            if stage.act.kind == "flag":
                assert (needs, after.flags ^ before.flags) == (covered.bit_count(), covered)
            else:
                assert (needs, after.opened ^ before.opened) == (0, covered)
