"""Which way up a PNG or a WebP was taken. Qt reads this from a JPEG only."""

import struct

from PySide6.QtGui import QTransform

_ORIENTATION_TAG = 0x0112
_UPRIGHT = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}
"""For each EXIF orientation but the plain one, the matrix that undoes it."""


def upright(picture: bytes) -> QTransform:
    """Damaged metadata turns nothing: the picture itself may be sound."""
    try:
        matrix = _UPRIGHT.get(
            _orientation(_png_exif(picture) if picture.startswith(b"\x89PNG") else _webp_exif(picture))
        )
    except struct.error:
        matrix = None
    return QTransform() if matrix is None else QTransform(*matrix, 0, 0)


def _png_exif(png: bytes) -> bytes:
    place = 8
    while place < len(png):
        length, kind = struct.unpack_from(">I4s", png, place)
        if kind == b"eXIf":
            return png[place + 8 : place + 8 + length]
        place += 12 + length
    return b""


def _webp_exif(webp: bytes) -> bytes:
    place = 12
    while place < len(webp):
        kind, length = struct.unpack_from("<4sI", webp, place)
        if kind == b"EXIF":
            return webp[place + 8 : place + 8 + length]
        place += 8 + length + length % 2
    return b""


def _orientation(exif: bytes) -> int:
    """From the first directory of its TIFF structure. Some programs keep the prefix that it has in a JPEG."""
    tiff = exif.removeprefix(b"Exif\0\0")
    if not tiff.startswith((b"II", b"MM")):
        return 1
    order = "<" if tiff.startswith(b"II") else ">"
    (directory,) = struct.unpack_from(f"{order}I", tiff, 4)
    (count,) = struct.unpack_from(f"{order}H", tiff, directory)
    entries = (struct.unpack_from(f"{order}H6xH", tiff, directory + 2 + 12 * place) for place in range(count))
    return next((value for tag, value in entries if tag == _ORIENTATION_TAG), 1)
