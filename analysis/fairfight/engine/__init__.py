"""Dice, random streams, the two methods and their outcomes. Internal; knows no game."""

__all__: list[str] = []
