"""Many whole fights at once."""
