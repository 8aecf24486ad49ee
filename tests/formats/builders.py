"""One small game, in every replay format that Minewise reads but does not write.

The board is 4x3. The player opens a number, flags the mine beside it, chords with both buttons, and wins
by opening a corner.
"""

from math import cos, sin, sqrt
from struct import pack

ROWS = ["*...", "....", "...*"]
MINES = [(0, 0), (3, 2)]
GAME = [
    (0, "lc", 24, 8),
    (0, "lr", 24, 8),
    (300, "mv", 8, 8),
    (400, "rc", 8, 8),
    (450, "rr", 8, 8),
    (900, "lc", 24, 8),
    (910, "rc", 24, 8),
    (1000, "lr", 24, 8),
    (1010, "rr", 24, 8),
    (2400, "lc", 8, 40),
    (2500, "lr", 8, 40),
]
CODES = {name: code for code, name in enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr"], 1)}
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
TOKEN = b"secret-token"


def counted(data, size=1):
    return len(data).to_bytes(size) + data


def board(origin=0):
    return pack(">BBH", 4, 3, 2) + bytes(index + origin for mine in MINES for index in mine)


def avf(
    events=GAME, *, level=6, marks=False, player=b"Ann", summary=b"[3|W4H3M2|1.2.2020|B4T3.50]", old=False
):
    if level == 6:
        layout = pack(">BBH", 3, 2, 2) + bytes(index + 1 for x, y in MINES for index in (y, x))
    else:
        width, mines = {3: (8, 10), 4: (16, 40), 5: (30, 99)}[level]
        layout = bytes(part + 1 for index in range(mines) for part in divmod(index, width))
    records = b""
    for time_ms, kind, x, y in events:
        seconds, code = time_ms // 1000 + 1, AVF_CODES.get(kind, kind)
        hundredths = time_ms % 1000 // 10
        records += bytes([code, x >> 8, seconds & 255, x & 255, hundredths, y >> 8, seconds >> 8, y & 255])
    about = [] if old else [b"RealTime: 2.50", b"Skin: 3.1"]
    trailer = b"\r".join([*about, player, b"Minesweeper Arbiter 0.52.3. Copyright \xa9 2005"])
    head = bytes([52, 9, 9, 9, 9, level]) + layout + b"z[z" + bytes([17 if marks else 127, 9]) + summary
    return head + b"fill." + records + bytes(8) + b"123cs=" + b"\r12345678\r12345\r" + trailer


def rmv(events=GAME[1:], *, version=2, size=16, flags=(), player=b"Ann", utf8=None, marks=0, mode=0, end=16):
    """An event may be given as its bytes."""
    left, top = (12, 56) if version == 1 else (0, 0)
    stream = b""
    for event in events:
        if not isinstance(event, bytes):
            time_ms, kind, x, y = event
            place = pack(">xhh", x * size // 16 + left, y * size // 16 + top)
            event = bytes([CODES[kind]]) + time_ms.to_bytes(3) + place
        stream += event
    stream += bytes([end]) + bytes(8)
    extra = [4, 0, size] if version == 2 else [] if utf8 is None else [utf8]
    sections = [
        b"Vienna Minesweeper - Release 5 Copyright (C) 2008",
        pack(">H", 4) + b"".join(map(counted, (player, TOKEN, b"AT", TOKEN))),
        bytes(4) + board(),
        pack(">H", len(flags)) + b"".join(map(bytes, flags)) if flags else b"",
        bytes([marks, 0, mode, 3, *extra]),
    ]
    if version == 1:
        sections.insert(0, b"\nNICK:" + TOKEN + b"#\n")
    else:
        sections.append(pack(">H", 1) + counted(b"clone_name") + counted(b"Other"))
    head = b"*rmv" + pack(">H", version) + (b"\0\5" if version == 2 else b"") + bytes(4)
    sizes = pack(">6HIH", *map(len, sections), len(stream), 4)
    return head + sizes + b"".join(sections) + stream + b"sum."


def evf(events=GAME, *, version=4, label=None, summary=0x80, settings=0, mode=0, size=16, player=b"Ann"):
    """An event may be given as its bytes."""
    head = bytes([version if label is None else label, summary, *([settings] if version >= 3 else [])])
    head += pack(">BBHBHH", 3, 4, 2, size, mode, 4) + bytes(4 if version == 4 else 3)
    mine_map = bytes([0b1000_0000, 0b0001_0000])
    stream, last = b"", (0, 0, 0)
    for event in events:
        if isinstance(event, bytes):
            stream += event
            continue
        time_ms, kind, x, y = event
        now = (time_ms, x * size // 16, y * size // 16)
        if version < 4:
            stream += bytes([CODES[kind]]) + time_ms.to_bytes(3) + pack(">HH", *now[1:])
        else:
            elapsed, *step = (new - old for new, old in zip(now, last, strict=True))
            stream += pack(">BH", 255, elapsed - elapsed % 100) + pack(
                ">BBhh", CODES[kind], elapsed % 100, *step
            )
        last = now
    if version < 4:
        names = [b"Meta", player, TOKEN, TOKEN, b"1", b"2", b"CN", *([b"device"] if version >= 2 else [])]
        return head + b"\0".join(names) + b"\0" + mine_map + stream + (b"\xff" if version % 2 else bytes(33))
    names = [b"Meta", *([b"Converter", b""] if summary & 0x08 else []), player, TOKEN, TOKEN]
    about = b"CN" + bytes(16) + b"\0".join(names) + b"\0" + counted(b"device", 2)
    return head + about + mine_map + b"\0\1speed\0" + stream + b"\0" + counted(b"sum.", 2)


def evfs(games):
    entries = (b"game.evf\0" + counted(game, 4) + b"sum." for game in games)
    return pack(">BH", 0, 4) + b"".join(entries)


def button_states(events):
    held = set()
    for time_ms, kind, x, y in events:
        if kind != "mv":
            held ^= {kind[0]}
        yield time_ms, "l" in held, "m" in held, "r" in held, x, y


def shuffle_order(key, size):
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = [cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)][:size]
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves)
    return [place for digit in "0123456789" for place, found in enumerate(digits) if found == digit]


def mvf(events=GAME, *, year=b"5", key=56766, marks=0, mode=1, player=b"Ann"):
    """Releases from 0.97 on. With no year, the modified one that has no signature."""
    size = 6 if year in (b"6", b"7") else 5
    head = bytes(7)
    if year:
        head = (b"\x11Minesweeper Clone\t2004-200" + year).ljust(53) + counted(b"release")
        head = head.ljust(74 if size == 5 else 71)
    head += bytes(8) + bytes([mode]) + bytes(13 if size == 5 else 3)
    head += bytes([marks]) + board(origin=1) + counted(player)
    order, records = shuffle_order(key, size), b""
    for time_ms, left, middle, right, x, y in button_states(events):
        plain = right | middle << 1 | left << 2
        if size == 5:
            plain |= y << 3 | x << 12 | time_ms % 1000 // 10 << 21 | time_ms // 1000 << 28
        else:
            plain |= y + 32 << 3 | x + 32 << 14 | time_ms << 25
        records += sum((plain >> bit & 1) << place for bit, place in enumerate(order)).to_bytes(
            size, "little"
        )
    return head + pack(">H", key) + len(events).to_bytes(3) + records + b"checksum"


def old_mvf(events=GAME, *, release="0.96", player=b"Ann"):
    """These leave out the last release of a button, and note its time on the record before."""
    end_ms = events[-1][0]
    states = button_states([*events[:-1], (end_ms, "mv", *events[-1][2:])])
    records = b"".join(
        pack(">HBBHH", time_ms // 1000, time_ms % 1000 // 10, left | middle << 1 | right << 2, x, y)
        for time_ms, left, middle, right, x, y in states
    )
    name = player.ljust(100)
    tail = {"0.96": name + b"x" * 22, "0.76": name + b"0123456789", "0.75": b"0123456789"}[release]
    return (
        board() + b"\0" + records + b"\xff\xff\xff" + pack(">HB", end_ms // 1000, end_ms % 1000 // 10) + tail
    )


def rawvf(events=GAME, *, header="", rows=ROWS):
    lines = [
        f"{time_ms / 1000:.3f} {kind} {x // 16 + 1} {y // 16 + 1} ({x} {y})" for time_ms, kind, x, y in events
    ]
    size = f"Width: {len(rows[0])}\nHeight: {len(rows)}\nMines: {''.join(rows).count('*')}"
    squares = [row.replace(".", "0") for row in rows]
    return "\n".join(
        [
            "RawVF_Version: Rev6",
            "Player: Ann",
            size,
            *header.splitlines(),
            "Board:",
            *squares,
            "Events:",
            *lines,
            "",
        ]
    )


REPLAYS = {
    "current.avf": avf(),
    "old.avf": avf(old=True, summary=b"[3|W4H3M2|5.11:07:48:6674|5.11:08:10:2226B4T3,50]"),
    "version-1.rmv": rmv(version=1),
    "version-2.rmv": rmv(size=24),
    **{f"version-{version}.evf": evf(version=version, size=20) for version in range(5)},
    "mislabelled.evf": evf(version=2, label=0),
    "converted.evf": evf(summary=0x88),
    **{f"200{year}.mvf": mvf(year=year.encode()) for year in "5678"},
    "unsigned.mvf": mvf(year=b""),
    **{f"{release}.mvf": old_mvf(release=release) for release in ("0.96", "0.76", "0.75")},
    "text.rawvf": rawvf().encode(),
}
