"""War Council: mass combat for virtual tabletops."""

__version__ = "0.1.0"
