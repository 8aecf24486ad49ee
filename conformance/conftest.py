"""Checks against answers from other programs. They are kept outside the repository, and run apart:

    MINEWISE_REFERENCE_DATA=FOLDER pytest conformance

FOLDER holds `reference/`, `samples/`, `screenshots/` and `cases/`.
"""

import json
import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_folder():
    folder = Path(os.environ.get("MINEWISE_REFERENCE_DATA", Path(__file__).parents[2] / "shared"))
    if not (folder / "reference").is_dir():
        pytest.fail(f"No reference data in {folder}: set MINEWISE_REFERENCE_DATA.", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def read_reference(data_folder):
    def read(name):
        records = [json.loads(line) for line in (data_folder / "reference" / name).read_text().splitlines()]
        assert records
        return records

    return read
