"""Best play in zero-sum games."""
