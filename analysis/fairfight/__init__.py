"""Monte Carlo and exact odds for tabletop game balance."""

from fairfight.balance.compare import compare
from fairfight.balance.plots import plot_comparison, plot_sweep
from fairfight.balance.search import Nearest, search
from fairfight.balance.sweep import sweep
from fairfight.engine.custom import scenario
from fairfight.engine.dice import Dice
from fairfight.engine.errors import InputError
from fairfight.engine.intervals import Estimate
from fairfight.engine.outcomes import VERSION as __version__
from fairfight.engine.outcomes import Outcomes
from fairfight.engine.run import exact, sample, simulate
from fairfight.engine.scenario import Scenario
from fairfight.files.exports import export

__all__ = [
    "Dice",
    "Estimate",
    "InputError",
    "Nearest",
    "Outcomes",
    "Scenario",
    "__version__",
    "compare",
    "exact",
    "export",
    "plot_comparison",
    "plot_sweep",
    "sample",
    "scenario",
    "search",
    "simulate",
    "sweep",
]
