"""Pictures at our limit, and pictures taken sideways."""

import struct
import zlib

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from tracker.base import limits
from tracker.models import portraits

CORNERS = ("red", "lime", "blue", "black")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def exif(orientation, order):
    mark = b"II" if order == "<" else b"MM"
    return mark + struct.pack(f"{order}HIH HHIHH HHIHH I", 42, 8, 2, 256, 3, 1, 64, 0, 274, 3, 1, orientation, 0, 0)


def picture(kind, metadata):
    image = QImage(64, 64, QImage.Format.Format_RGB32)
    for x in range(64):
        for y in range(64):
            image.setPixelColor(x, y, QColor(CORNERS[y // 32 * 2 + x // 32]))
    image.save(buffer := QBuffer(), kind, 100)
    data = buffer.data().data()
    if kind == "jpeg":
        return data[:2] + b"\xff\xe1" + struct.pack(">H", len(metadata) + 8) + b"Exif\0\0" + metadata + data[2:]
    if kind == "png":
        return data[:33] + chunk(b"eXIf", metadata) + data[33:]
    extended = b"VP8X" + struct.pack("<II", 10, 8) + (63).to_bytes(3, "little") * 2
    body = b"WEBP" + extended + data[data.index(b"VP8L") :] + b"EXIF" + struct.pack("<I", len(metadata)) + metadata
    return b"RIFF" + struct.pack("<I", len(body)) + body


def corners(tmp_path, data):
    (path := tmp_path / "picture").write_bytes(data)
    portrait = QImage.fromData(portraits.from_file(path))
    colours = (portrait.pixelColor(x, y).getRgb()[:3] for y in (40, 280) for x in (40, 280))
    return [next((name for name, n in zip("RGB", each, strict=True) if n > 128), "K") for each in colours]


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp"])
@pytest.mark.parametrize("order", "<>")
def test_every_orientation_comes_upright(tmp_path, qapp, kind, order):
    seen = ["".join(corners(tmp_path, picture(kind, exif(n, order)))) for n in range(1, 9)]
    assert seen == ["RGBK", "GRKB", "KBGR", "BKRG", "RBGK", "BRKG", "KGBR", "GKRB"]


@pytest.mark.parametrize("kind", ["png", "webp"])
@pytest.mark.parametrize("metadata", [b"MM", b"nonsense", exif(6, ">")[:20], exif(9, ">"), b"II*\0\xff\xff\xff\xff"])
def test_damaged_metadata_leaves_the_picture_as_it_is(tmp_path, qapp, kind, metadata):
    assert corners(tmp_path, picture(kind, metadata)) == [*"RGBK"]


def test_the_deepest_picture_of_the_largest_size_is_read(tmp_path, qapp):
    width, height = 10_000, limits.PICTURE_PIXELS // 10_000
    packer, row = zlib.compressobj(1), b"\0" + b"\xff\xff\0\0\0\0\xff\xff" * width
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 16, 6, 0, 0, 0))
    assert corners(tmp_path, b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")) == [*"RRRR"]
