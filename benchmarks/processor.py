"""The processor time of another process, on Linux. It depends little on what else the machine is doing."""

import time
from pathlib import Path


def processor_seconds(pid: int) -> float:
    """With that of its living descendants, such as a server's workers."""
    # This is what clock_getcpuclockid gives, which Python does not offer.
    return sum(time.clock_gettime(~member << 3 | 2) for member in list_family(pid))


def list_family(pid: int) -> list[int]:
    """The process, and then its living descendants."""
    children = [
        child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
    ]
    return [pid, *(member for child in children for member in list_family(int(child)))]
