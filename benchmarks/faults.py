"""Every fault, on both databases, with every game checked afterwards. It needs root, to mount a small disk.

Run from the project's root: `.venv/bin/python -m benchmarks.faults [FAULT...]`.
"""

import sys

from tests.support import faults

ROUNDS = {
    faults.kill: 100,
    faults.bad_network: 100,
    faults.racing_workers: 100,
    faults.database_restart: 10,
    faults.full_disk: 5,
}


def main() -> None:
    for fault, rounds in ROUNDS.items():
        if fault.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for backend in ("sqlite", "postgres"):
                games, tally = faults.run_fault(fault, backend, rounds)
                print(
                    f"{fault.__name__}, {backend}, {rounds} rounds: {tally.acknowledged:,} moves in "
                    f"{games:,} games, none lost or doubled. Retries: {dict(tally.setbacks)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
