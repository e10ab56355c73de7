"""The questions that can be asked of Savage Worlds, and their notes."""
