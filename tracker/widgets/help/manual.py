"""The manual, and the About box."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFont, QTextBlock, QTextCharFormat, QTextCursor, QTextFrameFormat, QTextOption, QTextTable
from PySide6.QtWidgets import QLabel, QListWidget, QTextBrowser, QWidget

from tracker import __version__
from tracker.locations import data_folder, readable, resource
from tracker.text.language import phrase
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row

GM_PAGES = (
    "fight",
    "tracking",
    "scenes",
    "megas",
    "preparing",
    "importing",
    "players",
    "phones",
    "reports",
    "forecasts",
    "rules",
    "safety",
    "installing",
)
"""In every language, in reading order."""
REFERENCE_PAGES = {
    "commands": phrase("Commands and JSON"),
    "speed": phrase("Speed"),
    "developing": phrase("Developing"),
}
"""In English only, with their titles."""


def _lighten_bold(block: QTextBlock) -> None:
    """The bundled font has a semi-bold, and Qt would smear it to make a bold."""
    cursor, semi_bold = QTextCursor(block), QTextCharFormat()
    semi_bold.setFontWeight(QFont.Weight.DemiBold)
    for span in block.textFormats():
        if span.format.fontWeight() > QFont.Weight.DemiBold:
            cursor.setPosition(block.position() + span.start)
            cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(semi_bold)


class ManualDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context.style, parent, context.lang.tr("Manual"), 1040, 640)
        self._paths = [resource("docs", self.lang.code, f"{page}.md") for page in GM_PAGES]
        titles = [path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ") for path in self._paths]
        self._paths += [resource("docs", f"{page}.md") for page in REFERENCE_PAGES]
        titles += [
            title if self.lang.code == "en" else self.lang.tr("{title} (in English)", title=self.lang.tr(title))
            for title in REFERENCE_PAGES.values()
        ]
        self.pages = QListWidget()
        self.pages.setAccessibleName(self.lang.tr("Pages"))
        self.pages.setSpacing(3)
        self.pages.setFixedWidth(self.theme.px(260))
        self.pages.addItems(titles)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(self.lang.tr("Manual"))
        self.text.setFont(self.theme.font(14))
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # Or tables squeeze their columns by splitting words.
        self.setLayout(column(row(self.pages, (self.text, 1), spacing=10), row(None, self.close_button()), margin=14))
        self.pages.currentRowChanged.connect(self._show)
        self.text.anchorClicked.connect(self._follow_link)
        self.pages.setCurrentRow(0)

    def _show(self, page: int) -> None:
        document = self.text.document()
        document.setMarkdown(self._paths[page].read_text(encoding="utf-8"))
        document.setDocumentMargin(18)
        edit = QTextCursor(document)
        edit.beginEditBlock()  # So that it is laid out once.
        self._give_air()
        edit.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _give_air(self) -> None:
        """Qt sets Markdown tight, with heavy tables."""
        document = self.text.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderBrush(self.theme.colour("line"))
                table.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                table.setBorderCollapse(True)
                table.setTopMargin(6)
                table.setBottomMargin(10)
                frame.setFormat(table)
        block = document.begin()
        while block.isValid():
            _lighten_bold(block)
            spacing, cursor = block.blockFormat(), QTextCursor(block)
            if block.position() and not cursor.currentTable() and not spacing.nonBreakableLines():
                spacing.setTopMargin(20 if spacing.headingLevel() else 8)
                cursor.setBlockFormat(spacing)
            block = block.next()

    def _follow_link(self, link: QUrl) -> None:
        names = [path.name for path in self._paths]
        if link.fileName() in names:
            self.pages.setCurrentRow(names.index(link.fileName()))


class AboutDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        lang = context.lang
        super().__init__(context.style, parent, lang.tr("About"), 680, 340)
        icon = QLabel()
        icon.setPixmap(self.theme.pixmap("app", "text", 96))
        texts = (
            lang.tr("A combat tracker for the opposition system of MEGA IV."),
            lang.tr(
                "MEGA IV (Les Messagers Galactiques) is a free French role-playing game. "
                "This tracker is not by its authors, and copies none of its text."
            ),
            lang.tr("Made with Qt and PySide6, under the LGPL, version 3."),
            lang.tr("Set in Inter, under the SIL Open Font License."),
            lang.labelled(lang.tr("Campaign"), readable(str(context.session.campaign.path))),
            lang.labelled(lang.tr("Backups and preferences"), readable(str(data_folder()))),
        )
        title = Label(self.theme, f"Opposition Tracker {__version__}", 20, bold=True)
        body = column(
            title, *(Label(self.theme, text, wrap=True) for text in texts), None, row(None, self.close_button())
        )
        self.setLayout(row(column(icon, None), (body, 1), spacing=18, margin=18))
