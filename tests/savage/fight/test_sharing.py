"""A long run of fights is shared among processes, and gives what one worker gives."""

import multiprocessing
import threading
from concurrent.futures import wait
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

import fairfight as ff
from fairfight import answers
from fairfight.engine.running import sharing
from fairfight.savage import Encounter
from fairfight.savage.abilities import Ability, registered
from fairfight.savage.analysis import advances, threats
from fairfight.savage.analysis.by_character import play_by_character
from fairfight.savage.fight import mechanic
from places import DATA

MOB = Encounter.load(DATA / "mob.toml").replace(rounds=2)


@pytest.fixture
def pools(monkeypatch):
    """The trials of each task, for each pool that is started. Even a short run is worth one.

    A new pool's first task is waited for, or this process would finish without it.
    """
    pools, pool_of = [], sharing.pool_of

    @contextmanager
    def watched(count):
        pools.append(tasks := [])

        def submit(work, batch):
            tasks.append(batch.size)
            future = pool.submit(work, batch)
            wait([future] if len(tasks) <= count else [])
            return future

        with pool_of(count) as pool:
            yield SimpleNamespace(submit=submit)

    monkeypatch.setattr(sharing, "_WORTH_A_PROCESS", 1e-9)
    monkeypatch.setattr(sharing, "pool_of", watched)
    return pools


def by_character(workers):
    outcomes, rows = play_by_character(MOB, 701, 1, workers)
    return outcomes.to_dict(), rows


RUNS = {
    "simulate": lambda n: ff.simulate(MOB, 701, seed=1, workers=n).to_dict(),
    "to a precision": lambda n: ff.simulate(
        MOB, seed=1, workers=n, precision=0.1, metric="hero_wounds", min_trials=10
    ).to_dict(),
    "compare": lambda n: ff.compare(
        {"on": MOB, "off": MOB.replace(creative_combat=False)}, trials=701, seed=1, workers=n
    ).to_json(),
    "by character": by_character,
}


@pytest.mark.parametrize("run", RUNS)
def test_a_seed_gives_one_result_on_any_workers(run, pools, monkeypatch):
    monkeypatch.setattr(mechanic, "_LARGEST_BATCH", 256)
    assert RUNS[run](1) == RUNS[run](2)
    [tasks] = pools
    assert max(tasks) > 1


def test_a_run_that_stops_after_one_batch_starts_no_process(pools, monkeypatch):
    monkeypatch.setattr(mechanic, "_LARGEST_BATCH", 256)
    assert ff.simulate(MOB, seed=1, workers=2, precision=1, min_trials=10).trials == 256
    assert pools == []


def test_a_fight_that_cannot_be_sent_is_played_here(pools):
    class Locked(Encounter):
        lock = threading.Lock()

    fight = Locked(MOB.heroes, MOB.villains, rounds=1)
    one, two = (ff.simulate(fight, 100, seed=1, workers=n).to_dict() for n in (1, 2))
    assert (one, pools) == (two, [[1]])


def test_so_is_any_fight_where_no_process_can_start(pools, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert ff.simulate(MOB, 100, seed=1, workers=2).trials == 100
    assert pools == [[1]]


@pytest.mark.parametrize(
    ("trials", "processes", "step", "size"),
    [(250, 1, 1, 100), (250, 1, 30, 90), (250, 2, 1, 63), (150, 2, 1, 75), (250, 2, 30, 90)],
)
def test_each_process_gets_as_many_batches(trials, processes, step, size):
    assert sharing.even_size(trials, 100, processes, step) == size


def test_only_a_long_run_is_worth_processes():
    counts = [sharing.processes_for([MOB], trials, 4) for trials in (10**4, 10**7)]
    assert counts == [1, 4]


def test_a_users_tactic_runs_in_the_users_process(pools):
    asked = []
    fight = MOB.replace(**{"heroes.Knight.tactic.target": lambda now: asked.append(1) or "focus"})
    ff.simulate(fight, 100, seed=1, workers=2)
    assert asked
    assert pools == []


def test_a_process_that_may_start_none_starts_none(pools, monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert ff.simulate(MOB, 100, seed=1, workers=2).trials == 100
    assert pools == []


def test_a_registered_edge_counts_on_any_workers(pools, monkeypatch):
    monkeypatch.setattr(threats, "_MONSTERS_A_PROCESS", 1)
    with registered(Ability("Unseen", to_be_hit=-50)):
        fight = MOB.replace(heroes=[MOB.heroes[1].replace(unseen=True)])
        fight = fight.replace(villains=[MOB.villains[1]])
        assert ff.simulate(fight, 200, seed=1, workers=2).mean("hero_wounds") == 0
        foes = [MOB.villains[1].replace(name=name) for name in ("Ash", "Elm")]
        found = answers.threats(fight, foes, count=8, trials=200, seed=1, workers=2)
    assert found.table["hero_wounds"].tolist() == [0, 0]


def test_advances_are_weighed_where_a_registered_edge_is_known(monkeypatch):
    def stop(count):
        raise LookupError(count)

    monkeypatch.setattr(advances, "processes", stop)
    with pytest.raises(LookupError, match="2"):
        answers.advances(MOB, trials=2000, workers=2)
    with registered(Ability("Unseen", to_be_hit=-50)), pytest.raises(LookupError, match="1"):
        answers.advances(MOB, trials=2000, workers=2)


def test_a_long_comparison_has_the_same_intervals_on_an_executor(monkeypatch, counting):
    monkeypatch.setattr(sharing, "_FINE_BATCH", 16)
    brief = Encounter(MOB.heroes[1:2], MOB.villains[:1], rounds=1)
    variants = {"bare": brief, "armored": brief.replace(**{"heroes.toughness": 9})}
    here, there = (ff.compare(variants, trials=1280, seed=1, executor=e) for e in (None, counting))
    assert here.to_json() == there.to_json()
