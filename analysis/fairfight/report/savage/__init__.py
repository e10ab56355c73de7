"""The sections on Savage Worlds."""
