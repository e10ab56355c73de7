"""A Game Master's and a player's questions about a Savage Worlds encounter."""

from fairfight.savage.analysis.choices import choices, result_worth
from fairfight.savage.analysis.even_fight import even_fight
from fairfight.savage.analysis.switching_on import switching_on, variety
from fairfight.studies.answer import Answer

__all__ = ["Answer", "choices", "even_fight", "result_worth", "switching_on", "variety"]
