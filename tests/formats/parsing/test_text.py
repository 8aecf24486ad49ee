import subprocess
import sys

import pytest

from minewise.formats import read_contents, read_replay
from tests.formats.builders import GAME, avf, evf, mvf, old_mvf, rawvf, rmv

NAMES = {
    "cp1252": "Frédéric,José,Jürgen Müller,François,Søren,Björn,Renée,André Peña,João,Zoë,"
    "Åsa Lindström,Íñigo",
    "cp1251": "Дмитрий,Иван Петров,Ольга,Сергей,Алексей Смирнов,Наталья,Юрий,Олександр",
    "gb18030": "王嘉宁,张伟,李娜,刘洋,陈小明,郭锦洋,周丹,中文_English",
    "cp932": "山田太郎,さくら,田中,タカシ,佐藤花子,鈴木一郎,ひろし,高橋",
    "utf-8": "Frédéric,王嘉宁,Дмитрий,さくら",
}
LONG_RAWVF = rawvf([(0, "mv", 3, 4)] * 300 + GAME).encode()
FILES = {
    "avf": lambda name: avf(player=name),
    "evf": lambda name: evf(version=3, player=name),
    "mvf": lambda name: mvf(player=name),
    "old mvf, padded with zeros": lambda name: old_mvf(player=name.ljust(100, b"\0")),
    "rmv": lambda name: rmv(version=1, player=name),
    "rawvf": lambda name: LONG_RAWVF.replace(b"Ann", name),
}


@pytest.mark.parametrize("kind", FILES)
def test_names_are_read_in_their_own_code_pages(kind):
    misread = {
        name
        for encoding, names in NAMES.items()
        for name in names.split(",")
        if read_replay(FILES[kind](name.encode(encoding))).player != name
    }
    assert misread <= {"Íñigo"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_name_survives_an_editors_saving(encoding):
    assert read_replay(rawvf().replace("Ann", "Frédéric 王").encode(encoding)).player == "Frédéric 王"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("5\N{MULTIPLICATION SIGN}2\N{MULTIPLICATION SIGN}2\nHHHHH\n11211", "cp1252"),
        ("2 mines\n■■■■■\n11211\n□□□□□", "gb18030"),
        ("*··\n···", "cp1252"),
        ("*···\n····\n···*", "gb18030"),
    ],
)
def test_a_typed_boards_signs_are_not_taken_for_words(text, encoding):
    assert read_contents(text.encode(encoding)) == read_contents(text.encode())


def test_no_detector_is_loaded_until_a_file_is_read():
    code = "import sys, minewise.formats; sys.exit(any(name.startswith('char') for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
