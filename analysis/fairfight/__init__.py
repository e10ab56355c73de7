"""Monte Carlo and exact odds for tabletop game balance."""

import lazy_loader

# The public names are in __init__.pyi. Each loads on first use, so that a command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
