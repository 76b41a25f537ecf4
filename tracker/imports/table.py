"""Finding the roster in a grid: where its headings are, which way it runs, and what each column holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.imports.grid import MOST_CELLS, Grid
from tracker.imports.values import is_number, is_small_number, yes_or_no
from tracker.text.cells import TOTALS, from_cell
from tracker.text.headings import WEAPON_ROLES, role_of

_LOOK_AHEAD = 50
"""How far down or across the headings may be."""


class Column(msgspec.Struct):
    """One field of every character: a column of the file, or a row where each character has a column."""

    heading: str
    place: int
    """The number of that column or row in the file."""
    cells: list[str] = []
    role: str = "ignore"
    """A role from `text.headings`, or `skill` (named by its heading), or `ignore`."""


class Table(msgspec.Struct):
    columns: list[Column] = []
    places: list[tuple[str, int, bool]] = []
    """For each character: worksheet, row or column number, and whether it is a column."""
    titles: list[str] = []
    """Text that was taken for a title, and not imported."""
    unread: list[str] = []
    """Worksheets in which no roster was found."""


def letters(number: int) -> str:
    """A spreadsheet's name for a column."""
    return letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


def find_table(grids: Sequence[Grid]) -> Table:
    """Every worksheet with a column of names is read, into one table. Failing that, the likeliest one."""
    found = [(grid, *_headings(grid)) for grid in grids if grid.rows]
    named = [each for each in found if "name" in _roles(each[1][each[2]])]
    chosen = named or sorted(found, key=lambda each: len(_roles(each[1][each[2]])))[-1:]
    if not named and not (chosen and len(_roles(chosen[0][1][chosen[0][2]])) > 1):
        raise Refusal("no_names")
    table = Table(unread=[grid.name for grid, *_ in found if all(grid is not each[0] for each in chosen)])
    for grid, records, top, sideways in chosen:
        _take(table, grid.name, records, top, sideways)
    if not table.places:
        raise Refusal("no_characters")
    table.columns = [column for column in table.columns if column.heading or any(column.cells)]
    for column in table.columns:
        column.role = _guess(column)
    _settle_names(table.columns)
    return table


def _roles(cells: Iterable[str]) -> set[str]:
    return {role[0] for cell in cells if cell and (role := role_of(cell))}


def _headings(grid: Grid) -> tuple[dict[int, list[str]], int, bool]:
    """The grid with a character in each record, the number of the record of headings, and whether it was turned."""
    rows = grid.rows
    width = max(map(len, rows.values()))
    top = max(islice(rows, _LOOK_AHEAD), key=lambda number: len(_roles(rows[number][:500])))
    first_rows = list(islice(rows.values(), 500))
    down = [_roles(row[x] for row in first_rows if x < len(row)) for x in range(min(width, _LOOK_AHEAD))]
    left = max(range(len(down)), key=lambda x: len(down[x]))
    if len(down[left]) <= len(_roles(rows[top][:500])):
        return rows, top, False
    if width * max(rows) > MOST_CELLS:
        raise Refusal("too_many_cells", limit=MOST_CELLS)
    if sum(map(bool, rows[top])) > limits.LIBRARY + _LOOK_AHEAD:
        raise Refusal("too_many_sheets", limit=limits.LIBRARY)
    lines = [rows.get(number, []) for number in range(1, max(rows) + 1)]
    for y, line in enumerate(lines):
        if len(line) > left and not any(line[left + 1 :]) and not role_of(line[left]):
            lines[y] = [*line[:left], f"\0{line[left]}"]
    return {x + 1: [line[x] if x < len(line) else "" for line in lines] for x in range(width)}, left + 1, True


def _take(table: Table, sheet: str, records: dict[int, list[str]], top: int, sideways: bool) -> None:
    table.titles += [cell[1:] for cell in records[top] if cell.startswith("\0") and cell[1:].strip()]
    headings = ["" if cell.startswith("\0") else " ".join(from_cell(cell).split()) for cell in records[top]]
    characters: list[list[str]] = []
    previous = top
    for number, record in records.items():
        cells = [from_cell(cell) if cell else "" for cell in record]
        filled = [cell for cell in cells if cell]
        if number == top or not filled or (len(filled) > 1 and record == records[top]):
            continue
        # A lone cell is a title where it stands apart, or reads like one. Otherwise it is someone's name.
        apart = number > previous + 1 or filled[0].startswith("#") or filled[0].endswith(":")
        previous = number
        sums = TOTALS.fullmatch(next((cell for cell in record if cell), "").strip())
        if number < top or sums or (len(filled) == 1 and apart and len(headings) > 3):
            table.titles.append(" ".join(filled))
            continue
        characters.append(cells)
        table.places.append((sheet, number, sideways))
        if len(table.places) > limits.LIBRARY:
            raise Refusal("too_many_sheets", limit=limits.LIBRARY)
    width = max(map(len, [headings, *characters]))
    if (width + len(table.columns)) * len(table.places) > MOST_CELLS:
        raise Refusal("too_many_cells", limit=MOST_CELLS)
    earlier = len(table.places) - len(characters)
    waiting: dict[object, list[Column]] = {}
    for column in table.columns:
        waiting.setdefault(_identity(column.heading), []).append(column)
    for x in range(width):
        heading = headings[x] if x < len(headings) else ""
        if same := waiting.get(_identity(heading)):
            column = same.pop(0)
        else:
            table.columns.append(column := Column(heading, x + 1, [""] * earlier))
        column.cells += [cells[x] if x < len(cells) else "" for cells in characters]
    for column in table.columns:
        column.cells += [""] * (len(table.places) - len(column.cells))


def _identity(heading: str) -> object:
    role = role_of(heading)
    return role if role and role[0] != "extra" else fold(heading)


def _guess(column: Column) -> str:
    values = Counter(filter(None, column.cells))
    role = role_of(column.heading)
    # Bare numbers name no gauge: `Gauge` is then a column like any other.
    if role and not (role[0] == "gauges" and values and all(map(is_number, values))):
        # `Joueur` as often holds the player's own name as yes or no.
        named = role[0] == "player" and values and all(yes_or_no(value) is None for value in values)
        return "extra" if named else role[0]
    small = sum(times for value, times in values.items() if is_small_number(value))
    return "skill" if column.heading and small * 2 > values.total() else "extra"


def _settle_names(columns: list[Column]) -> None:
    """One column gives the names: the first so headed, or else the first of unexplained text."""
    names = [column for column in columns if column.role == "name"]
    for column in names[1:]:
        column.role = "extra"
    if not names:
        unexplained = (each for each in columns if each.role == "extra" and not role_of(each.heading))
        if first := next((each for each in unexplained if all(each.cells)), None):
            first.role = "name"


def weapon_numbers(columns: Sequence[Column]) -> list[int]:
    """Which weapon each column is about: the number in its heading, or else its rank among its like."""
    seen: Counter[str] = Counter()
    numbers = []
    for column in columns:
        seen[column.role] += 1
        role = role_of(column.heading)
        numbers.append(role[1] if role and role[0] in WEAPON_ROLES and role[1] else seen[column.role])
    return numbers
