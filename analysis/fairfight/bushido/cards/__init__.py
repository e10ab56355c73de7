"""Profiles and rosters, and reading them."""
