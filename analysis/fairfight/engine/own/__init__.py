"""A user's own function of the dice as a scenario."""
