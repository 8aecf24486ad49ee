"""Runs each file of tests that is written for Node."""

import subprocess

import pytest

from tests.support.programs import ROOT, need


@pytest.mark.parametrize("file", sorted((ROOT / "tests").rglob("*.test.js")), ids=lambda file: file.name)
def test_in_node(file):
    need("node_modules")
    done = subprocess.run([need("node"), "--test", file], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
