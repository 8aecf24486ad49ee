"""Does what the Bots page says, as its reader would."""

import re
import subprocess
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/programmers/bots.md"


def follow_tutorial(minewise, python, folder):
    """`minewise` is the command, as a list."""
    text = PAGE.read_text(encoding="utf-8")

    def blocks(kind):
        return re.findall(rf"(?s)```{kind}\n(.*?)```", text)

    def run(*command):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return done.stdout

    def without_times(output):
        return re.sub(r"[\d.]+ ms", "", output).split()

    [bot], [session] = blocks("python"), blocks("console")
    assert len(bot.splitlines()) <= 15
    (folder / "bot.py").write_text(bot, encoding="utf-8")
    line, shown = session.split("\n", 1)
    assert without_times(run(*minewise, *line.removeprefix("$ minewise").split())) == without_times(shown)
    (folder / "session.txt").write_text("\n".join(blocks("pycon")), encoding="utf-8")
    assert "Test passed" in run(python, "-m", "doctest", "-v", "-o", "NORMALIZE_WHITESPACE", "session.txt")
