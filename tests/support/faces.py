"""Pictures for portraits. The drawings are those of the README's picture."""

from pathlib import Path

from PySide6.QtGui import QColor, QImage

from tracker.models import portraits

DRAWINGS = {"Lucile": "lucile", "Fernand": "fernand", "Schmurf": "schmurf", "whelp": "whelp"}


def drawing(name):
    return QImage(str(Path(__file__).with_name("portraits") / f"{DRAWINGS[name]}.svg"))


def plain(colour, width=64, height=64):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(colour))
    return image


def portray_demo(session):
    for who, name in enumerate(("Lucile", "Fernand", "Schmurf", "whelp"), 1):
        picture = portraits.from_image(drawing(name))
        session.perform(lambda campaign, who=who, picture=picture: campaign.set_portrait((who,), picture))
