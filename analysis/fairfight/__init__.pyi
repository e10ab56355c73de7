from .balance.compare import compare
from .balance.overlay import plot_distributions
from .balance.plots import plot_comparison, plot_sweep
from .balance.search import Nearest, search
from .balance.sweep import sweep
from .engine.custom import scenario
from .engine.dice import Dice
from .engine.errors import InputError
from .engine.intervals import Estimate
from .engine.outcomes import Outcomes
from .engine.run import exact, sample, simulate
from .engine.scenario import Scenario
from .engine.traps.wording import DiceWarning
from .engine.version import __version__
from .explorers import Explorer, explore
from .files.exports import export
from .files.roster import read_roster
from .rosters.tournament import Tournament, tournament

__all__ = [
    "Dice",
    "DiceWarning",
    "Estimate",
    "Explorer",
    "InputError",
    "Nearest",
    "Outcomes",
    "Scenario",
    "Tournament",
    "__version__",
    "compare",
    "exact",
    "explore",
    "export",
    "plot_comparison",
    "plot_distributions",
    "plot_sweep",
    "read_roster",
    "sample",
    "scenario",
    "search",
    "simulate",
    "sweep",
    "tournament",
]
