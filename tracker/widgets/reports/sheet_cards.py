"""The sheets at the end of the GM's report, as cards."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from tracker.characters.faces import Face
from tracker.exports.sheets.sheet_paper import Card
from tracker.widgets.reports.paper_faces import side_colour
from tracker.widgets.reports.typesetting import Block, Strip, Typesetter, abreast, height_of

_GUTTER = 16
_PADDING = 14
_FACE = 48
_NARROWEST = 260


def card_blocks(setter: Typesetter, cards: Sequence[tuple[Card, Face]], width: int, height: int) -> Iterator[Block]:
    """Two abreast. One that would be taller than a page takes its whole width, and may be cut between two lines."""
    across = 2 if width >= 2 * _NARROWEST + _GUTTER else 1
    narrow = (width + _GUTTER) // across - _GUTTER
    row: list[tuple[list[Strip], Face]] = []
    for card, face in cards:
        strips = list(_content(setter, card, face, narrow - 2 * _PADDING))
        fits = height_of(strips) < height * 0.8
        if row and (len(row) == across or not fits):
            yield _row(setter, row, narrow)
            row = []
        if fits:
            row.append((strips, face))
        else:
            yield Block([*_content(setter, card, face, width), Strip(_GUTTER)])
    if row:
        yield _row(setter, row, narrow)


def _row(setter: Typesetter, cards: Sequence[tuple[list[Strip], Face]], width: int) -> Block:
    height = max(height_of(strips) for strips, _ in cards) + 2 * _PADDING
    columns: list[tuple[int, list[Strip]]] = []
    for place, (strips, face) in enumerate(cards):
        ground = setter.shade(QRectF(0, 0, width, height), setter.theme.colour("panel"))
        band = setter.shade(QRectF(0, 0, width, 3), side_colour(face))
        left = place * (width + _GUTTER)
        columns += [(left, [ground, band, Strip(height)]), (left + _PADDING, [Strip(_PADDING + 2), *strips])]
    return Block([Strip(_GUTTER // 2), abreast(columns), Strip(_GUTTER // 2)])


def _content(setter: Typesetter, card: Card, face: Face, width: int) -> Iterator[Strip]:
    room = width - _FACE * 5 // 4
    names = setter.text(card.title, room, 15, bold=True) + setter.text(card.subtitle, room, 10, "muted")
    yield from (setter.beside(face, _FACE, names), Strip(10))
    for title, figures in card.figures:
        if title:
            yield from (Strip(6), *setter.text(title, width, 9, "muted", bold=True), Strip(3))
        longest = max(setter.advance(f"{label}  {value}", 11, bold=True) for label, value in figures)
        yield from setter.figures(figures, width, 2 if 2 * longest + 22 <= width else 1, 11)
