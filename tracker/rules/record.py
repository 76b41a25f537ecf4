"""The base of every immutable value."""

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Fields left at their default are not stored, so a stored record's defaults are part of the file format."""
