"""The questions that can be asked of Bushido, and their notes."""
