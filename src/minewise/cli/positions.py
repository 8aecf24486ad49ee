"""Loads the position that `solve` and `hint` are asked about, and says what their answers lack."""

from minewise.cli.files import load
from minewise.core.sides import parse_cut
from minewise.formats import Contents, read_position

EITHER_WAY = "Whether or not the board goes on past these edges:"
IF_WHOLE = "Only if this is the whole board:"
NOT_WHOLE = "It cannot be the whole board: no layout would fit."


def load_position(name: str, mines: int | None, cut: str | None) -> Contents:
    """The file's position, with what `--mines` and `--cut` say of it."""
    sides = None if cut is None else parse_cut(cut)
    return load(name, read_position, mines=mines, cut=sides).told(mines, sides)


def join_warnings(contents: Contents, caveat: str) -> str:
    """How the file was read, what the answer lacks, and how to get more."""
    return " ".join(filter(None, (contents.caution, caveat, _advise(contents))))


def _advise(contents: Contents) -> str:
    assert contents.position is not None
    if contents.sighting is None and contents.may_be_whole and contents.mine_count is None:
        return "If it is whole, add --cut none, or give the count with --mines N."
    if not contents.position.cut:
        return "Give the count with --mines N." if contents.mine_count is None else ""
    if contents.states_cut:
        return ""
    return "If it is whole, add --cut none" + (
        ", and --mines N for odds." if contents.mine_count is None else "."
    )
