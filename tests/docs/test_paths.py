"""The manual names only files, folders, pages and headings that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md", *MANUAL]
FOLDERS = ("src", "tests", "docs", "scripts", "benchmarks", "conformance", "fuzz", ".ci")
FILES = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
SOURCE_ENDINGS = ("/", ".py", ".js", ".ts", ".css", ".html", ".toml", ".txt", ".md")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def named_paths(text):
    """Paths in code spans and blocks. One with a placeholder, such as NAME, stands for its folder."""
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", text))
    for word in re.findall(r"(?<![^\s`])\.?\w[\w./-]*(?![^\s`])", code):
        if re.fullmatch(r"(benchmarks|tests)(\.\w+)+", word):
            yield word.replace(".", "/") + ".py"
        elif word.endswith(SOURCE_ENDINGS) or word.startswith(tuple(f"{name}/" for name in FOLDERS)):
            yield re.sub(r"(^|/)[^/]*NAME.*", "", word).rstrip("/")


def missing_paths(text):
    """A path may leave out its first folders, as `core/grid.py` does."""
    known = [f"/{path.relative_to(ROOT).as_posix()}" for path in FILES]
    named = filter(None, named_paths(text))
    return [path for path in named if not any(file.endswith(f"/{path}") for file in known)]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link or picture that stays in the repository."""
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text):
        yield (page.parent / file).resolve() if file else page, anchor


def test_a_wrong_path_is_noticed():
    text = "`core/grid.py`, `core/gone.py`, `gone/`, `python -m benchmarks.gone`, `gone/NAME.css`, `a/b`"
    assert missing_paths(text) == ["core/gone.py", "gone", "benchmarks/gone.py", "gone"]


@each_page
def test_every_path_exists(page):
    assert missing_paths(page.read_text(encoding="utf-8")) == []


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(MANUAL) - {target for target, _ in links(index)} == {index}


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set((ROOT / "docs").rglob("*.png")) <= shown
