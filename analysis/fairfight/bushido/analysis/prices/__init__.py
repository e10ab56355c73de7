"""A roster's balance: every pairing's duel, ratings and prices."""
