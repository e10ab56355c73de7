"""Characters and their tactics, and reading them."""
