"""The memory of a process, on Linux."""

import re
from pathlib import Path


def read_megabytes(pid: int | str, figure: str = "VmHWM") -> float:
    """By default its peak. `VmRSS` is what it holds now."""
    return int(re.search(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
