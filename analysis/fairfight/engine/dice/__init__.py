"""Every way that some dice can fall, their re-rolls, and random streams."""
