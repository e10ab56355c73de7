"""The one place that states fairfight's version."""

__version__ = "0.1.0"
