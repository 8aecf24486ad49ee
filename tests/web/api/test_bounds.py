"""Every list, text and object of a request has a limit, and every refusal is in plain words."""

import json
import re
import tracemalloc

import pytest

from minewise.core.errors import MinewiseError
from minewise.formats.links import write_code
from minewise.play.transfer.opening import read_board_link, read_position_link
from tests.support.api import BEGINNER_SETUP

OVERSIZED = {"array": [0] * 501, "string": "x" * 1001, "object": {f"k{n}": 0 for n in range(51)}}
TAB = {"tab": "a"}
BATCH = TAB | {"first": 0}


@pytest.fixture
def backend():
    return "sqlite"


def generate_oversized(schema, components):
    """For each list, text and object that the schema has, a document in which that one is too large."""
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from generate_oversized(choice, components)
    if schema.get("type") in OVERSIZED:
        yield OVERSIZED[schema["type"]]
    for name, field in schema.get("properties", {}).items():
        yield from ({name: value} for value in generate_oversized(field, components))
    for entry in filter(None, [schema.get("items"), *schema.get("prefixItems", [])]):
        yield from ([value] for value in generate_oversized(entry, components))


def test_every_list_text_and_object_of_every_request_is_bounded_before_it_is_validated(client):
    api = client.get("openapi.json").json()
    tried = 0
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            for document in generate_oversized(body.get("schema", {}), api["components"]["schemas"]):
                address = re.sub(r"{\w+}", "a", path).removeprefix("/api/v1/")
                answer = client.request(method, address, json=document)
                refusal = r"has (501 entries|1,001 characters|51 fields), and the limit is"
                assert answer.status_code == 422, (path, answer.text)
                assert re.search(refusal, answer.json()["message"]), (path, answer.text)
                tried += 1
    assert tried > 60


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("analysis", {"rows": [0] * 80_000}, "field rows has 80,000 entries, and the limit is 500."),
        ("games/a/moves", BATCH | {"moves": [{}] * 60_000}, "field moves has 60,000 entries"),
        ("analysis", {"rows": [[0] * 200] * 200}, "more than 5,000 values"),
        ("analysis", {"x" * 9999: 0}, "a field name of over 50 characters"),
        ("analysis", {"rows": json.loads("[" * 99 + "]" * 99)}, "nested more than 8 deep"),
        ("analysis", {"rows": ["H" * 255] * 255, "mines": 1}, "up to 100 squares"),
        ("analysis", {"rows": ["H"], "mines": None}, "The field mines must be a whole number."),
        ("analysis", {"rows": ["H"]}, "The field mines is missing."),
        ("analysis", {"rows": "H", "mines": 1}, "The field rows must be a list."),
        (
            "analysis",
            {"rows": ["H"], "mines": 1, "\x1bhue": 1},
            "The field hue is not one that Minewise knows.",
        ),
        ("analysis", {"rows": ["H"], "mines": 1, "\ud800": 1}, "The request's body "),
        ("analysis", [], "The request's body must be a JSON object."),
        ("games/a/moves", [], "The request's body must be a JSON object."),
        ("games/a/moves", BATCH | {"moves": [{"kind": "x"}]}, "The field moves[0].kind must be 'open', "),
        ("games/a/moves", BATCH | {"moves": [], "began_on": "2026-02-30"}, "began_on must be a real date"),
        ("games/resume", {"tab": "!"}, "The field tab must be 1 to 32 letters, digits,"),
        ("games/resume", TAB | {"setup": {"mode": "x"}}, "setup must have one of the modes 'classic', "),
        ("games/resume", TAB | {"setup": BEGINNER_SETUP | {"no_guess": 7}}, "setup.no_guess must be true or"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(client, path, body, message):
    answer = client.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["error"]) == (422, "invalid")
    assert message in answer.json()["message"]


@pytest.mark.parametrize("path", ["analysis", "games/a/moves"])
@pytest.mark.parametrize(
    ("body", "kind", "message"),
    [
        ("[" * 100_000, "application/json", "is not valid JSON"),
        ("9" * 100_000, "application/json", "is not valid JSON"),
        ("{}", "text/plain", "Content-Type: application/json"),
    ],
    ids=["deep", "digits", "text"],
)
def test_a_body_that_is_no_json_is_refused(client, path, body, kind, message):
    answer = client.post(path, content=body, headers={"Content-Type": kind})
    assert answer.is_client_error
    assert message in answer.json()["message"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/daily/2026-02-30", "The day in this address must be a real date, written like 2026-01-31."),
        ("/adventure/x", "The level in this address must be a whole number."),
        ("/boss/1.5", "The boss in this address must be a whole number."),
        ("/statistics?page=x", "The page in this address must be a whole number."),
        ("/no-guess/expert?marked_start=x", "The marked start in this address must be true or false."),
        ("/review/a.b", "The game id in this address must be 1 to 32 letters"),
        ("/api/v1/overview?today=1999-01-01", "The today in this address must be at least 2000-01-01."),
    ],
)
def test_a_wrong_address_gets_a_plain_sentence(server, client, path, message):
    assert message in client.get(server.url + path).text


@pytest.mark.parametrize(
    ("read", "fields"),
    [
        (read_board_link, {"layout": [0] * 99_000}),
        (read_board_link, {"layout": ["*" * 255] * 255}),
        (read_board_link, {f"{n:x}": 0 for n in range(20_000)}),
        (read_position_link, {"rows": [[]] * 60_000, "mines": 1}),
        (read_position_link, {"rows": ["H" * 255] * 255, "mines": 1}),
    ],
)
def test_an_oversized_link_is_refused_in_little_memory(read, fields):
    code = write_code(fields)
    tracemalloc.start()
    try:
        with pytest.raises(MinewiseError, match=r"the limit is|up to 100 squares"):
            read(code)
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()
