"""Every fault, on both databases, with every game checked afterwards. It needs root, to mount a small disk.

Run from the project's root: `.venv/bin/python -m benchmarks.faults [FAULT...]`.
"""

import sys

from tests.support import faults

ROUNDS = 100
FAULTS = (faults.kill, faults.bad_network, faults.racing_workers, faults.database_restart, faults.full_disk)


def main() -> None:
    for fault in FAULTS:
        if fault.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for backend in ("sqlite", "postgres"):
                games, tally = faults.run_fault(fault, backend, ROUNDS)
                print(
                    f"{fault.__name__}, {backend}, {ROUNDS} rounds: {tally.acknowledged:,} moves in "
                    f"{games:,} games, none lost or doubled. Retries: {dict(tally.setbacks)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
