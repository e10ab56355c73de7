"""The built-in rulesets, and what a ruleset file holds."""
