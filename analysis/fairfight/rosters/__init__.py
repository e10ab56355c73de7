"""A Bushido roster's balance: every pairing's duel, ratings and prices. `fairfight` exports it."""

__all__: list[str] = []
