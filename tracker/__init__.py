"""A combat tracker for the opposition system of MEGA IV. The Python modules are private: see the manual."""

__version__ = "1.1.0"
