"""From any picture to a portrait: a small square JPEG, upright, with none of the original's metadata."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, QRect, Qt
from PySide6.QtGui import QColor, QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.locations import path_from
from tracker.models.orientation import upright
from tracker.storage.failures import refusing

PictureReader = Callable[[], bytes]
"""Reads a picture and returns its portrait, on any thread."""

SIDE = 320
"""Pixels: enough for a television, and about 20 kB."""
PATTERNS = "*.jpg *.jpeg *.jfif *.png *.webp *.gif *.bmp"
_FORMATS = (b"jpeg", b"png", b"webp", b"gif", b"bmp")
_MEANT_AS_PICTURES = (*PATTERNS.replace("*", "").split(), ".heic", ".heif", ".avif", ".tif", ".tiff", ".svg")
_BEHIND = "#d9dde4"
"""What shows through a transparent picture. Line drawings are mostly dark."""
_BYTES_PER_PIXEL = 8
"""At most: four channels of 16 bits."""

# Qt's own limit, in MiB, is below ours. It also applies when the clipboard is read.
QImageReader.setAllocationLimit(limits.PICTURE_PIXELS * _BYTES_PER_PIXEL // 2**20 + 1)


def from_file(path: Path) -> bytes:
    """The limits are checked before any pixel is decoded."""
    with refusing(path):
        if not path.is_file() and path.exists():
            raise Refusal("not_a_picture")
        with path.open("rb") as file:
            data = file.read(limits.PICTURE_BYTES + 1)
    if len(data) > limits.PICTURE_BYTES:
        raise Refusal("too_big", limit=limits.PICTURE_BYTES // 1_000_000)
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    kind = reader.format().data()
    if kind not in _FORMATS:
        raise Refusal("not_a_picture")
    size = reader.size()
    _check_size(size.width(), size.height())
    if kind == b"jpeg" and _is_cut_short(data):
        raise Refusal("broken_picture")
    reader.setAutoTransform(kind == b"jpeg")
    if (shrinking := min(size.width(), size.height()) / (2 * SIDE)) > 1:
        reader.setScaledSize(size / shrinking)  # A JPEG is then decoded several times faster.
    image = reader.read()
    return from_image(image.transformed(upright(data)) if kind in (b"png", b"webp") else image)


def from_image(image: QImage) -> bytes:
    """A tall picture is cropped near its top, where the face is."""
    if image.isNull():
        raise Refusal("broken_picture")
    _check_size(image.width(), image.height())
    side = min(image.width(), image.height())
    square = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 6, side, side))
    small = square.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation)
    small.setDevicePixelRatio(1)
    if small.colorSpace().isValid():
        small = small.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    portrait = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    portrait.fill(QColor(_BEHIND))
    with QPainter(portrait) as painter:
        painter.drawImage(0, 0, small)
    target = QBuffer()
    writer = QImageWriter(target, b"jpeg")
    writer.setQuality(86)
    if not writer.write(portrait):
        raise Refusal("broken_picture")
    return bytes(target.data().data())


def offered_by(data: QMimeData | None) -> PictureReader | None:
    """None unless what is dropped or pasted is meant as a picture.

    A spreadsheet offers a picture of the cells that it copies, beside their text.
    """
    if data is None:
        return None
    paths = [path_from(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if paths and paths[0].suffix.lower() in _MEANT_AS_PICTURES:
        return partial(from_file, paths[0])
    if data.hasImage() and "\t" not in data.text():
        return partial(from_image, QImage(data.imageData() or QImage()))  # Its program may have closed since.
    return None


def _is_cut_short(jpeg: bytes) -> bool:
    """Qt reads such a photo as grey. The end mark of a thumbnail, among the first segments, does not count."""
    place = 2
    while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] not in (b"\xda", b"\xff"):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return jpeg.find(b"\xff\xd9", place) < 0


def _check_size(width: int, height: int) -> None:
    if width * height > limits.PICTURE_PIXELS:
        raise Refusal("picture_too_big", width=width, height=height, limit=limits.PICTURE_PIXELS // 1_000_000)
