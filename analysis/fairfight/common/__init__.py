"""Errors, TOML, limits, progress, display and safe writing. Knows no dice."""
