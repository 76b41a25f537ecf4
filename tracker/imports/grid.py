"""Cells as they lie in a file, before anything is made of them."""

from typing import NamedTuple

from tracker.base import limits

MOST_CELLS = 2_500_000
"""Room for the most characters, with 250 columns each. A workbook is unpacked as a full rectangle."""
MOST_ROWS = limits.LIBRARY + 1_000


class Grid(NamedTuple):
    name: str
    """The worksheet's name; empty for a text file."""
    rows: dict[int, list[str]]
    """The rows that hold something, by the number that a spreadsheet shows."""
