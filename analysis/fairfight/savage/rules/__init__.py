"""The rules of Trait rolls, Tests, attacks and damage."""
