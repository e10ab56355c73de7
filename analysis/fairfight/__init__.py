"""Monte Carlo and exact odds for tabletop game balance."""

from fairfight.engine.custom import scenario
from fairfight.engine.dice import Dice
from fairfight.engine.errors import InputError
from fairfight.engine.intervals import Estimate
from fairfight.engine.outcomes import VERSION as __version__
from fairfight.engine.outcomes import Outcomes
from fairfight.engine.run import exact, sample, simulate
from fairfight.engine.scenario import Scenario

__all__ = [
    "Dice",
    "Estimate",
    "InputError",
    "Outcomes",
    "Scenario",
    "__version__",
    "exact",
    "sample",
    "scenario",
    "simulate",
]
