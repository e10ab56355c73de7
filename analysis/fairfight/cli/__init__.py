"""The `fairfight` command. Thin: parse, call, print."""

from fairfight.cli.app import main

__all__ = ["main"]
