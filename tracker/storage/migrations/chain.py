"""Bringing what any release stored up to today's format, one format at a time."""

from typing import Any

import msgspec

from tracker.storage.migrations import format_1, format_2
from tracker.storage.schema import Contents

_MIGRATIONS = (format_1, format_2)
"""From format 1 on."""
MALFORMED = (msgspec.DecodeError, LookupError, TypeError, AttributeError, ValueError)
"""What a migration raises on something that is not of its format."""


def upgrade(contents: Contents) -> Contents:
    """The same file always gives the same bytes and tokens."""
    for migration in _MIGRATIONS[contents.stored_format - 1 :]:
        contents = migration.upgrade(contents)
    return contents


def upgrade_events(events: list[Any], stored_format: int) -> list[Any]:
    """Those of an exported encounter, as plain JSON."""
    for migration in _MIGRATIONS[stored_format - 1 :]:
        events = migration.upgrade_events(events)
    return events
