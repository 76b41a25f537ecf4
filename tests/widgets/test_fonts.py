"""The bundled font."""

import runpy
from pathlib import Path

from PySide6.QtGui import QFontInfo, QFontMetricsF, QRawFont

from tracker.locations import resource
from tracker.widgets.parts.fonts import application_font, suited_to
from tracker.widgets.parts.theme import DARK, Theme


def test_both_weights_come_from_the_bundled_files(qapp):
    for bold, name in ((False, "Inter-Regular.ttf"), (True, "Inter-SemiBold.ttf")):
        font = Theme(DARK).font(13, bold)
        assert QFontInfo(font).family() == "Inter"
        assert QRawFont.fromFont(font).fontTable("head") == QRawFont(str(resource("fonts", name)), 13).fontTable("head")


def test_figures_line_up_and_hyphens_stay_narrow(qapp):
    def width(text, within):
        return QFontMetricsF(suited_to(within, application_font())).horizontalAdvance(text)

    assert width("11/11", "11/11") == width("40/48", "40/48")
    assert width("-", "Jean-Michel 2") < width("0", "Jean-Michel 2") * 0.8


def test_its_licence_goes_into_the_application():
    gather = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "bundled_licences.py"))["gather"]
    assert "SIL Open Font License" in gather([])["licences/Inter/OFL.txt"].read_text(encoding="utf-8")
