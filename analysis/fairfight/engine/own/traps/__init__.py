"""Finding where a user's function runs without an error and yet is not what they meant."""
