from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise.formats import UnreadableFileError
from minewise.formats.links import read_code, write_code

SEEDED = settings(derandomize=True, database=None, max_examples=300, deadline=None)
FIELDS = st.fixed_dictionaries(
    {"layout": st.lists(st.text("*.", min_size=1, max_size=30), max_size=8), "beat_ms": st.integers(0, 10**7)}
)
NOISE = st.text("AZaz09-_=+/.% \n", max_size=4) | st.text(st.characters(), max_size=4)


@SEEDED
@given(FIELDS, st.sampled_from(["", ".", ").", "!", " \n"]))
def test_a_code_reads_back_with_the_punctuation_after_it(fields, ending):
    assert read_code(write_code(fields) + ending) == fields


@SEEDED
@given(FIELDS, st.integers(0, 200), st.sampled_from([0, 1, 2, 4, 1000]), NOISE)
def test_a_mangled_code_is_refused_or_gives_the_same_fields(fields, place, lost, noise):
    code = write_code(fields)
    place %= len(code)
    with suppress(UnreadableFileError):
        assert read_code(code[:place] + noise + code[place + lost :]) == fields


@SEEDED
@given(st.sampled_from(["", "1.", "2."]), st.text(st.characters()))
def test_other_text_is_refused(version, body):
    with pytest.raises(UnreadableFileError, match="This link"):
        read_code(version + body)
