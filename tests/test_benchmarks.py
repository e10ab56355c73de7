"""A ratio means something only if the peers work out the same thing."""

import pytest

import exact
import speed
import with_icepool
from measuring import check_same


@pytest.mark.parametrize(("ours", "theirs"), speed.WORKLOADS.values())
def test_each_baseline_gives_the_same_distribution(ours, theirs):
    check_same(ours(500_000, 1), speed.baseline(theirs, 500_000, 100_000))


def test_a_different_distribution_stops_the_benchmark():
    with pytest.raises(SystemExit):
        check_same([50_000, 50_000], [52_000, 48_000])


def test_the_exact_peers_agree():
    assert exact.exchange("Melee") == pytest.approx(with_icepool.prowess_in_melee(), abs=1e-9)
    by_pool = with_icepool.prowess_by_pool()
    assert exact.exchange("Attack, Defence") == pytest.approx(by_pool, abs=1e-9)
    assert exact.duel(exchanges=3) == pytest.approx(exact.duel(exact.one_linprog_each, 3), abs=1e-7)
