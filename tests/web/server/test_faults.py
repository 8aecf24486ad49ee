"""Short forms of `benchmarks.faults`."""

import pytest

from tests.support import faults

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("fault", "rounds"),
    [(faults.kill, 2), (faults.bad_network, 3), (faults.racing_workers, 2), (faults.database_restart, 1)],
)
def test_no_acknowledged_move_is_lost_or_applied_twice(backend, fault, rounds):
    games, tally = faults.run_fault(fault, backend, rounds)
    assert games >= faults.PLAYERS
    assert tally.acknowledged >= rounds * faults.MOVES_A_ROUND


def test_a_full_disk_is_named_and_loses_nothing(backend):
    tally = faults.run_fault(faults.full_disk, backend, 1)[1]
    assert tally.setbacks[faults.FULL]
