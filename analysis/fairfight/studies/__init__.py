"""Sweeps, comparisons, searches and study files, for any scenario."""
