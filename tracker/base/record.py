"""The base of every immutable value."""

import msgspec


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Every field is stored, default or not, and one that this version does not know is refused, never dropped."""
