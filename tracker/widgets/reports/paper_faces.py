"""Faces on paper."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from tracker.characters.faces import SIDE_COLOURS, Face


def side_colour(face: Face) -> QColor:
    return QColor(SIDE_COLOURS.get(face.colour, SIDE_COLOURS["slate"]))


class PaperFaces:
    """Each portrait is decoded once: a PDF holds an image once, however often that same image is drawn."""

    def __init__(self, portraits: Mapping[str, bytes], font: QFont) -> None:
        self._portraits, self._font = portraits, font
        self._images: dict[str, QImage] = {}

    def paint(self, painter: QPainter, box: QRectF, face: Face) -> None:
        if face.portrait not in self._images:
            self._images[face.portrait] = QImage.fromData(self._portraits.get(face.portrait, b""))
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if (image := self._images[face.portrait]).isNull():
            self._initials(painter, box, face)
        else:
            self._portrait(painter, box, image, side_colour(face))
        painter.restore()

    def _portrait(self, painter: QPainter, box: QRectF, image: QImage, colour: QColor) -> None:
        ring, disc = max(box.width() / 24, 1.2), QPainterPath()
        disc.addEllipse(box.adjusted(ring / 2, ring / 2, -ring / 2, -ring / 2))
        painter.save()
        painter.setClipPath(disc, Qt.ClipOperation.IntersectClip)
        painter.drawImage(box, image)
        painter.restore()
        painter.strokePath(disc, QPen(colour, ring))

    def _initials(self, painter: QPainter, box: QRectF, face: Face) -> None:
        """As outlines, so that they stay out of the text that is searched, copied or read aloud."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(side_colour(face))
        painter.drawEllipse(box)
        metrics, letters = QFontMetricsF(self._font), QPainterPath()
        width = metrics.horizontalAdvance(face.initials)
        letters.addText(-width / 2, metrics.capHeight() / 2, self._font, face.initials)
        scale = box.width() * min(0.42 / self._font.pixelSize(), 0.76 / max(width, 1))
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.fillPath(letters, Qt.GlobalColor.white)
