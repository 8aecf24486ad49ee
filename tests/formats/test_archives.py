import io
import zipfile

import pytest

from minewise.formats import UnreadableFileError, archives
from tests.support.replays import zip_up


def list_members(data):
    return archives.list_members(io.BytesIO(data), "all.zip", None)


def test_a_zip_that_unpacks_past_the_limits_is_refused_unread(monkeypatch):
    with pytest.raises(UnreadableFileError, match="unpacks to 18 MB"):
        list_members(zip_up(dict.fromkeys("ab", bytes(9 << 20))))
    monkeypatch.setattr(archives, "MOST_FILES", 2)
    with pytest.raises(UnreadableFileError, match="holds more than"):
        list_members(zip_up(dict.fromkeys("abc", b"")))


def test_a_zip_from_macos_counts_only_its_replays():
    names = [f"Minesweeper replays/Expert/{'x' * 70}{number}.avf" for number in range(28_000)]
    twins = [f"__MACOSX/{name.replace('/x', '/._x')}" for name in names]
    data = zip_up(dict.fromkeys([*names, *twins, "a/Thumbs.db", "a/.DS_Store"], b""), zipfile.ZIP_STORED)
    assert len(list_members(data)) == len(names)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("_MOST_ENTRIES", 2, "hidden files"), ("_LONGEST_LIST", 99, "list of files")],
)
def test_a_list_that_is_too_long_is_refused_for_what_it_is(monkeypatch, limit, value, cause):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(UnreadableFileError, match=cause):
        list_members(zip_up(dict.fromkeys([".a", ".b", "c"], b"")))


def test_one_file_that_is_too_large_is_refused_alone():
    large, small = list_members(zip_up({"film.mov": bytes(17 << 20), "a.evf": b"abc"}))
    assert small.read() == b"abc"
    with pytest.raises(UnreadableFileError, match="larger than 16 MB"):
        large.read()


def test_a_file_is_not_unpacked_beyond_the_size_that_it_states():
    size = 123_456
    [member] = list_members(zip_up({"a": bytes(size)}).replace(size.to_bytes(4, "little"), b"\7\0\0\0"))
    with pytest.raises(UnreadableFileError, match="damaged in the zip"):
        member.read()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zip_up({"a": b"a"}, zipfile.ZIP_BZIP2), "other than Deflate"),
        (zip_up({"a": zip_up({})}), "zip inside a zip"),
    ],
    ids=["bzip2", "nested"],
)
def test_a_file_that_is_not_unpacked_says_why(data, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        list_members(data)[0].read()


def test_a_zip_that_is_cut_or_damaged_anywhere_is_read_or_refused():
    whole, read = zip_up({"a.evf": b"abc" * 9}), set()
    for at in range(4, len(whole)):
        for data in (whole[:at], whole[:at] + b"\xff" + whole[at + 1 :]):
            try:
                read |= {member.read() for member in list_members(data)}
            except UnreadableFileError:
                read.add(None)
    assert read == {b"abc" * 9, None}
