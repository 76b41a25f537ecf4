"""Exporting and printing the log."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QPageSize
from PySide6.QtWidgets import QWidget

from tracker.base.progress import Progress
from tracker.base.refusal import Refusal
from tracker.exports.building import build_report
from tracker.exports.formats import FORMATS, file_name, save
from tracker.exports.report import Options, Report
from tracker.locations import path_from, readable
from tracker.text.language import LANGUAGES, Language
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog, Waiting
from tracker.widgets.parts.fields import NumberField, combo
from tracker.widgets.parts.file_dialogs import ask_for_file
from tracker.widgets.parts.forms import captioned
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.reports.pdf import Pages, local_paper, pdf
from tracker.widgets.reports.preview import Preview

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_PREVIEWED_ENTRIES = 200


def _opening(report: Report) -> Report:
    """Enough of a report to fill the preview's pages."""
    rounds, room = [], _PREVIEWED_ENTRIES
    for played in report.rounds:
        if room > 0:
            rounds.append(played._replace(lines=played.lines[:room]))
        room -= len(played.lines) + 1
    return report._replace(rounds=rounds)


class ExportDialog(Dialog):
    printing = False

    def __init__(self, context: Context, parent: QWidget) -> None:
        lang, style, last = context.lang, context.style, context.session.fight.round
        super().__init__(style, parent, lang.tr("Print…") if self.printing else lang.tr("Export the log…"), 1060, 640)
        self._timeline, self._campaign = context.session.timeline.frozen(), context.session.campaign.path
        self._rules = context.session.rules
        self._ready: tuple[Report, str] | None = None
        remembered = "pdf" if self.printing else style.preferences.text("export/format", "md")
        self.format = combo(lang.tr("Format"), ((lang.tr(each.name), key) for key, each in FORMATS.items()), remembered)
        self.version = combo(
            lang.tr("Version"), ((lang.tr("GM’s version"), False), (lang.tr("Players’ version"), True))
        )
        self.detail = combo(
            lang.tr("Detail"), ((lang.tr("Full arithmetic"), False), (lang.tr("Short narrative"), True))
        )
        self.language = combo(lang.tr("Language"), ((name, code) for code, name in LANGUAGES.items()), lang.code)
        self.first, self.last = (NumberField(style, "round", number, 1, last) for number in (1, last))
        self.preview = Preview(lang.tr("Preview"))
        self.waiting = Waiting(self)
        self.copy = self.button(lang.tr("Copy to clipboard"), self._copy)
        self.print = self.button(lang.tr("Print…"), self._ask_printer)
        self.save = self.button(lang.tr("Save as…"), self._ask_file)
        (self.print if self.printing else self.save).setDefault(True)
        boxes = (self.format, self.version, self.detail, self.language)
        rounds = row(
            Label(self.theme, lang.tr("Rounds")), self.first, Label(self.theme, lang.tr("to")), self.last, None
        )
        self.advice = self.hint("")
        self.advice.setFixedWidth(self.theme.px(230))
        choices = column(
            *(captioned(style, box.accessibleName(), box) for box in boxes), rounds, self.advice, None, spacing=12
        )
        buttons = row((self.waiting, 1), self.close_button(), self.copy, self.print, self.save)
        self.setLayout(
            column((row(choices, (self.preview, 1), spacing=14), 1), self.complaint, buttons, spacing=8, margin=14)
        )
        for signal in (*(box.currentIndexChanged for box in boxes), self.first.textEdited, self.last.textEdited):
            signal.connect(self._changed)
        self.waiting.worker.busy_changed.connect(self._enable)
        self.waiting.stop.clicked.connect(self._stopped)
        self._changed()

    def done(self, result: int) -> None:
        super().done(result)
        self._ready = None  # A closed dialog lingers until a full collection, and a report can be large.

    def _changed(self) -> None:
        self._ready = None
        self.waiting.worker.cancel()
        self._enable()
        self.complaint.guard(self._prepare)

    def _stopped(self) -> None:
        if self._ready is None:
            self.reject()

    def _prepare(self) -> None:
        lang, key = self.lang, self.format.currentData()
        rounds = (self.first.optional() or 1, self.last.optional() or self._timeline.fight.round)
        options = Options(self.version.currentData(), self.detail.currentData(), rounds)
        reader, write = Language(self.language.currentData()), FORMATS[key].write
        advice = (
            [lang.tr("No hidden combatant, note, score, difficulty or margin is in it.")] if options.players else []
        )
        advice += [lang.tr("The preview shows its content. Its layout is made for a browser.")] if key == "html" else []
        advice += (
            [lang.tr("Another GM can import the GM’s version, with all its rounds, as an encounter.")]
            if key == "json"
            else []
        )
        self.advice.say("\n\n".join(advice))

        paper = local_paper()

        def work(progress: Progress) -> tuple[Report, str, Pages | None]:
            report = build_report(self._timeline, reader, options, lambda share: progress(share * 0.8), self._rules)
            pages = Pages(_opening(report), paper, lambda _: progress(0.8)) if key in ("pdf", "html") else None
            return report, "" if write is None else write(report), pages

        self.waiting.worker.start(work, self._show)

    def _show(self, ready: tuple[Report, str, Pages | None]) -> None:
        report, text, pages = ready
        self._ready = report, text
        self.preview.display(text if pages is None else pages, self.format.currentData() != "csv")
        self._enable()

    def _enable(self) -> None:
        ready = self._ready is not None and not self.waiting.worker.busy
        self.copy.setEnabled(ready and self.format.currentData() != "pdf")
        self.print.setEnabled(ready)
        self.save.setEnabled(ready)

    def _copy(self) -> None:
        assert self._ready is not None
        # Not `setMimeData`: a QMimeData made in Python outlives the interpreter in the clipboard, and crashes the exit.
        QGuiApplication.clipboard().setText(self._ready[1].removeprefix("\ufeff"))
        self.complaint.reassure(self.lang.tr("Copied. Paste it where you want it."))

    def _ask_file(self) -> None:
        key = self.format.currentData()
        self.ui.preferences.set("export/format", key)
        chosen, name = FORMATS[key], self._timeline.fight.name
        name = f"{name} ({self.lang.tr('Players')})" if self.version.currentData() else name
        kind = (self.lang.tr(chosen.name).partition(" (")[0], f"*{Path(chosen.suffix).suffix or chosen.suffix}")
        ask_for_file(self.ui, self, self.lang.tr("Save as…"), kind, self.save_to, file_name(name, chosen.suffix))

    def save_to(self, path: Path) -> None:
        assert self._ready is not None
        (report, text), paper = self._ready, local_paper()
        self.complaint.withdraw()
        self.waiting.worker.start(
            lambda progress: text.encode() or pdf(report, paper, progress), partial(self._write, path)
        )

    def _write(self, path: Path, content: bytes) -> None:
        save(path, content, self._campaign)
        self.complaint.reassure(self.lang.tr("Saved: {path}", path=readable(str(path))))

    def _ask_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter()
        printer.setPageSize(local_paper())
        printer.setDocName(file_name(self._timeline.fight.name, ""))
        dialog = QPrintDialog(printer, self)
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()

    def print_on(self, printer: "QPrinter") -> None:
        assert self._ready is not None
        report = self._ready[0]
        printer.setFullPage(True)
        paper = QPageSize(printer.pageLayout().fullRectPoints().size())
        if printer.outputFileName():  # "Print to file" gets the same care as any export.
            self.waiting.worker.start(
                partial(pdf, report, paper), partial(self._write, path_from(printer.outputFileName()))
            )
            return

        def work(progress: Progress) -> None:
            if not Pages(report, paper, progress).print(printer, progress):
                raise Refusal("no_printer")

        self.waiting.worker.start(work, lambda _: self.complaint.reassure(self.lang.tr("Sent to the printer.")))


class PrintDialog(ExportDialog):
    printing = True
