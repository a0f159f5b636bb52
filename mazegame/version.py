"""The release number, which the build backend also reads."""

__version__ = "3.0.0"
