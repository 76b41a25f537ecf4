"""Sending a sheet to a printer, or to a PDF."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QPageSize

from tracker.base.refusal import Refusal
from tracker.characters.faces import Face, initials, side_colours, side_key
from tracker.characters.sheet import Sheet
from tracker.exports.formats import file_name, save
from tracker.exports.sheets.sheet_paper import paper_sheet
from tracker.locations import readable
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.file_dialogs import ask_for_file
from tracker.widgets.reports.pdf import local_paper
from tracker.widgets.reports.printer import ask_for_printer, file_of, whole_paper
from tracker.widgets.reports.sheet_page import SheetPage

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class SheetPrinting:
    def __init__(self, context: Context, dialog: Dialog, sheet: Sheet, picture: bytes | None = None) -> None:
        self._portraits = {sheet.portrait: picture} if picture else {}
        self._context, self._dialog = context, dialog
        self._sheet = paper_sheet(context.lang, sheet, context.session.rules)
        campaign = context.session.campaign
        in_sight = (each.sheet for each in context.session.fight.combatants.values() if not each.hidden)
        colours = side_colours((*in_sight, sheet), campaign.library.side_colours)
        self._face = Face(initials(sheet.name), colours[side_key(sheet)], sheet.portrait)

    def _page(self, paper: QPageSize) -> SheetPage:
        return SheetPage(self._sheet, paper, self._face, self._portraits)

    def ask_for_file(self) -> None:
        def chosen(path: Path) -> None:
            self._dialog.complaint.guard(lambda: self._write(path, local_paper()))

        name, title = file_name(self._sheet.title, ".pdf"), self._context.lang.tr("Save")
        ask_for_file(self._context.style, self._dialog, title, ("PDF", "*.pdf"), chosen, name)

    def ask_for_printer(self) -> None:
        if (printer := ask_for_printer(self._dialog, self._sheet.title)) is not None:
            self.print_on(printer)

    def print_on(self, printer: "QPrinter") -> None:
        paper = whole_paper(printer)
        if (path := file_of(printer)) is not None:
            self._write(path, paper)
        elif self._page(paper).print(printer):
            self._dialog.complaint.reassure(self._context.lang.tr("Sent to the printer."))
        else:
            raise Refusal("no_printer")

    def _write(self, path: Path, paper: QPageSize) -> None:
        save(path, self._page(paper).pdf(), self._context.session.campaign.path)
        self._dialog.complaint.reassure(self._context.lang.tr("Saved: {path}", path=readable(str(path))))
