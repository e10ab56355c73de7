"""The answer to a scenario, with its intervals and conditions."""
