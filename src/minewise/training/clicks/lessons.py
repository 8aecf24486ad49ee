"""The boards of the lessons on saving clicks. A test holds each count in their words to the search."""

from minewise.training.walkthroughs import Act, Stage, Walkthrough

CHORDING = Walkthrough(
    "ooooo ooooo oFooF ..... .F..F",
    (
        Stage("press", Act.PRESS_NUMBER, ((3, 2),), number=(3, 2)),
        Stage("new", Act.PRESS_NUMBER, ((2, 3),), number=(2, 3)),
        Stage("choose", Act.FIND_NUMBER, ((1, 3),)),
    ),
    counts_clicks=True,
    puzzles=("ooF.F oooo. oooo. oooF. F....", "ooooo ooooF FooF. ..... .F..F"),
)

FLAG_PAYOFF = Walkthrough(
    ".*oo* oooo. oooo. ooo*. *...*",
    (
        Stage("flag", Act.FLAG, ((3, 3),), number=(2, 2)),
        Stage("press", Act.PRESS_NUMBER, ((3, 2),), number=(3, 2)),
        Stage("twice", Act.FIND_NUMBER, ((2, 3),)),
        Stage("skip", Act.OPEN, ((0, 0),)),
    ),
    counts_clicks=True,
    puzzles=(
        "ooooo ooooo *oooo o.o*o *...*",
        "ooooo ooooo ooooo *ooo* .*o*.",
        "ooooo ooooo *oooo o..*. **...",
    ),
)

ONE_AND_A_HALF = Walkthrough(
    "ooo*. oooo. oooo. *ooo* ...**",
    (
        Stage("hold", Act.HOLD_FLAG, ((3, 0),), number=(2, 1)),
        Stage("slide", Act.SLIDE, ((3, 1),), number=(3, 1)),
        Stage("again", Act.HOLD_FLAG, ((0, 3),), number=(1, 2)),
        Stage("finish", Act.SLIDE, ((1, 3),), number=(1, 3)),
    ),
    counts_clicks=True,
    puzzles=("oo*o* ooo.. oooo. ooo*. ooo*.",),
)
