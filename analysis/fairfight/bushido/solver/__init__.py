"""Best play, in one exchange and in a duel."""
