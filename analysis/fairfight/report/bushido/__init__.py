"""The sections on Bushido."""
