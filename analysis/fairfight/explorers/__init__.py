"""Sliders and menus for a notebook."""

from fairfight.explorers.explorer import Explorer, explore

__all__ = ["Explorer", "explore"]
