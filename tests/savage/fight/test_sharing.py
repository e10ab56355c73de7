"""A long run of fights is shared among processes, and gives what one worker gives."""

import multiprocessing

import pytest

import fairfight as ff
from fairfight import answers
from fairfight.engine.running import sharing
from fairfight.savage import Encounter
from fairfight.savage.abilities import Ability, registered
from fairfight.savage.analysis import threats
from fairfight.savage.analysis.by_character import play_by_character
from fairfight.savage.fight import mechanic
from places import DATA

MOB = Encounter.load(DATA / "mob.toml").replace(rounds=2)


@pytest.fixture
def pools(monkeypatch):
    """The size of each one that is started, which even a short run is now worth."""
    sizes, pool_of = [], sharing.pool_of
    monkeypatch.setattr(sharing, "_WORTH_A_PROCESS", 1e-9)
    monkeypatch.setattr(sharing, "pool_of", lambda count: sizes.append(count) or pool_of(count))
    return sizes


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
    assert RUNS[run](1) == RUNS[run](3)
    assert pools == [2]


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
