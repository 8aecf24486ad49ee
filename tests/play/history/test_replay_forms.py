"""Importing many replays as one form, which is how the page sends a folder."""

import json

import pytest

from minewise.play.history.table import read_history
from minewise.play.players.identity import LOCAL_PLAYER
from tests.formats.builders import avf
from tests.support.replays import make_replay, zip_up

DATED_MS = 1_557_122_891_234


def post(client, files, dates=()):
    parts = [("file", (name, data)) for name, data in files.items()]
    return client.post("replays", params={"zone": 60}, files=parts, data={"modified_ms": list(dates)})


def lines_of(answer):
    return [json.loads(line) for line in answer.raise_for_status().text.splitlines()]


def test_each_file_is_imported_or_refused_by_itself_and_keeps_its_date(client, database):
    files = {"игры/cut.avf": avf()[:90], "undated.avf": avf(), "hidden-zip": zip_up({"a.avf": avf()})}
    files |= {"large.avf": bytes((16 << 20) + 1), **{f"{seed}.evf": make_replay(seed) for seed in range(22)}}
    first, *_, last = lines = lines_of(post(client, files, [DATED_MS - 5000, DATED_MS]))
    assert (0 < first["share"] < 1, last["share"], last["imported"]) == (True, 1, 23)
    assert {refusal["file"]: refusal["reason"] for line in lines for refusal in line["refusals"]} == {
        "игры/cut.avf": "Cannot read this as AVF. It is cut off at byte 90, in the events.",
        "hidden-zip": "It is a zip among other files. Import it by itself.",
        "large.avf": "The file is larger than 16 MB, which is the limit.",
    }
    assert read_history(database, LOCAL_PLAYER)[0].ended_ms == DATED_MS


@pytest.mark.parametrize("date", ["", "-1", "0", "soon", "9" * 5000], ids=lambda date: date[:5])
def test_a_date_that_makes_no_sense_refuses_no_game(client, date):
    assert lines_of(post(client, {"a.avf": avf()}, [date]))[-1]["imported"] == 1


def test_a_form_has_limits(client):
    most = {f"{number}.avf": b"" for number in range(2000)}
    assert lines_of(post(client, most, [DATED_MS] * 2000))[-1]["refused"] == 2000
    too_many = post(client, most | {"one more": b""})
    assert (too_many.status_code, "2000" in too_many.json()["message"]) == (400, True)

    def generate_large():
        """With no stated length."""
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        yield bytes(32 << 20)

    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    refusal = client.post("replays", content=generate_large(), headers=headers).json()
    assert refusal == {"error": "limit", "message": "The file is larger than 32 MB, which is the limit."}


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=b"])
def test_a_body_that_is_no_form_is_refused(client, kind):
    answer = client.post("replays", content=avf(), headers={"Content-Type": kind})
    assert (answer.status_code, answer.json()["error"]) == (400, "invalid")
