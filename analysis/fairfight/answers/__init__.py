"""A Game Master's and a player's questions about a Savage Worlds encounter."""

from fairfight.answers.choices import choices, result_worth
from fairfight.answers.even_fight import even_fight
from fairfight.answers.switching_on import switching_on, variety
from fairfight.balance.answer import Answer

__all__ = ["Answer", "choices", "even_fight", "result_worth", "switching_on", "variety"]
