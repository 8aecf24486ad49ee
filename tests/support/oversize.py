"""Export files that hold far too much of one thing."""

import gzip
import json

HEADER = {"minewise_export": 1, "settings": {}, "careers": {}}
GAME = {
    "id": "a",
    "setup": {"mode": "classic", "width": 4, "height": 4, "mines": 2},
    **dict.fromkeys(("retry_of", "grade", "start", "sonar", "best_ms", "story", "cause")),
    **{"created_ms": 1, "updated_ms": 1, "waiting": True, "lives": 1, "terms": {}},
    **{"layout": ["....", "....", "....", "*..*"], "holes": [], "treasure": []},
    "moves": [["open", 0, 0, 0]],
}


def write(header=(), **game):
    lines = [HEADER | dict(header), GAME | game, {"games": 1}]
    text = "\n".join(json.dumps(line, separators=(",", ":"), ensure_ascii=False) for line in lines)
    return gzip.compress(text.encode(), 1)


def repeat_game(text, count):
    """An export with so many copies of this one's first game, each under an id of its own."""
    header, game = text.splitlines()[:2]
    copies = (json.dumps(json.loads(game) | {"id": f"copy{number}"}) for number in range(count))
    return "\n".join([header, *copies, json.dumps({"games": count})])


def keys(count):
    return dict.fromkeys(map("k{}".format, range(count)), 0)


def dailies(days):
    return write({"careers": {"daily": {"days": days}}})


OVERSIZE = {
    "4,000,000 holes": (lambda: write(holes=[0] * 4_000_000), "Line 2 makes the file too long"),
    "1,000,000 holes": (lambda: write(holes=[0] * 1_000_000), "more values than a line can"),
    "400,000 holes": (lambda: write(holes=[0] * 400_000), "holes: It is longer than 80,000"),
    "30,000 holes": (lambda: write(holes=[0] * 30_000), "holes"),
    "treasure": (lambda: write(treasure=[[0, 0]] * 100_000), "treasure: It is longer"),
    "layout": (lambda: write(layout=[0] * 400_000), "layout: It is longer"),
    "a given board": (lambda: write(setup={"mode": "practice", "layout": [0] * 12_000}), "setup.practice"),
    "terms": (lambda: write(terms={"chests": [0] * 400_000}), "terms: It is longer"),
    "a story": (lambda: write(story={"stars": [0] * 400_000}), "story: It is longer"),
    "wrong moves": (lambda: write(moves=[["jump", -1, 1000, 1000]] * 100_000), "moves.0"),
    "too many moves": (lambda: write(moves=[["tick", 0]] * 120_000), "at most 100000"),
    "one long move": (lambda: write(moves=[[1000] * 400_000]), "moves.0"),
    "empty lists": (lambda: write(moves=[[]] * 400_000), "more values than a line can"),
    "nesting": (lambda: gzip.decompress(write()).replace(b'"terms":{}', b'"terms":' + b"[" * 9999), "JSON"),
    "an id": (lambda: write(id="\N{BOMB}" + "a" * 4_000_000), "id: It is longer"),
    "a headline": (lambda: write(story={"headline": "\N{BOMB}" + "a" * 4_000_000}), "story: It is longer"),
    "fields": (lambda: write(**keys(140_000)), "not a line of an export"),
    "settings": (lambda: write({"settings": keys(140_000)}), "settings: It is longer"),
    "careers": (lambda: write({"careers": keys(140_000)}), "careers"),
    "a career": (lambda: write({"careers": {"boss": keys(140_000)}}), "too many fields"),
    "wrong Dailies": (lambda: dailies(keys(140_000)), "days"),
    "blank lines": (lambda: write() + gzip.compress(b"\n" * 3_000_000), "makes the file too long"),
    "spaces": (lambda: write() + gzip.compress(b" " * 4_000_000 + b"\n") * 500, "makes the file too long"),
    "padding": (lambda: write() + bytes(20_000_000), "damaged"),
    "empty gzip members": (lambda: write() + gzip.compress(b"") * 1_000_000, "damaged"),
}
"""What makes each file, and words of its refusal."""
