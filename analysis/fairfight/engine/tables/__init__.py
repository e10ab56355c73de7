"""A trial's stages as lookup tables, which both methods read."""
