"""Sweeps, comparisons and searches, for any scenario. `fairfight` exports them."""

__all__: list[str] = []
