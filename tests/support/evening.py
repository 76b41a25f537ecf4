"""An evening of three encounters that runs past midnight, with all that must stay out of its chronicle."""

from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QIODevice, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange
from tracker.characters.sheet import Sheet, Weapon
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    SkillTest,
)
from tracker.storage.schema import portrait_key

MARKET, BRIDGE = "Le marché <b>noir</b>", "Le pont [b]des *Soupirs*"
SECRETS = ("Lurker", "Shadows", "secret plan", "private remark", "Next week", "Scrapped")


@contextmanager
def at(moment):
    """What is done inside is stored as done at that local time: "2026-12-18 21:00"."""
    with patch("tracker.storage.ledger.time") as clock:
        clock.time.return_value = datetime.fromisoformat(moment).timestamp()
        yield


def picture(colour):
    """A head and shoulders on that colour, as JPEG."""
    image = QImage(128, 128, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    with QPainter(image) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#3b2f2f"))
        painter.drawEllipse(QPointF(64, 52), 26, 30)
        painter.drawEllipse(QPointF(64, 136), 52, 48)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "JPEG")
    return bytes(buffer.data().data())


def _portrayed(campaign, sheet, portrait):
    campaign.keep_portrait(portrait)
    return replace(sheet, portrait=portrait_key(portrait))


def play_evening(campaign):
    """From the demo, on 18 December 2026. Returns the portraits of Lucile, the smuggler and the hidden Lurker.

    The bridge is prepared days before, and played last. Fernand is renamed on the way.
    """
    portraits = {"Lucile": picture("#e8c07d"), "Smuggler": picture("#9cc5e0"), "Lurker": picture("#c49ce0")}
    demo, fight = campaign.encounter, campaign.timeline.fight
    heroes = {fight.get(who).hero: 1 for who in (LUCILE, FERNAND)}
    smuggler = Sheet("Contrebandier", "Pègre", score=9, health=12, weapons=(Weapon("Dague", 1),))
    lurker = Sheet("Lurker", "Shadows", score=13, health=30, notes="secret plan")

    def prepare(name, *foes):
        campaign.new_encounter(name)
        campaign.add_from_library(heroes)
        for foe in foes:
            campaign.add_character(foe, hidden=foe.name == "Lurker")
        return campaign.encounter

    with at("2026-12-14 18:00"), campaign.together():
        campaign.edit_character(LUCILE, _portrayed(campaign, fight.get(LUCILE).sheet, portraits["Lucile"]))
        smuggler = _portrayed(campaign, smuggler, portraits["Smuggler"])
        bridge = prepare(BRIDGE, smuggler)
        market = prepare(MARKET, smuggler, _portrayed(campaign, lurker, portraits["Lurker"]))
        prepare("Next week", smuggler)
    with at("2026-12-18 20:40"), campaign.together():
        scrapped = prepare("Scrapped", smuggler)
        exchange(campaign, 1, 3, 12)
        campaign.delete_encounter(scrapped)
    with at("2026-12-18 21:05"), campaign.together():
        campaign.open_encounter(demo)
        exchange(campaign, LUCILE, SCHMURF, 9)
        exchange(campaign, FERNAND, WHELP, 12)
        campaign.do(NextRound())
        exchange(campaign, LUCILE, SCHMURF, 4)
        campaign.do(NextRound())
        campaign.do(Annotate(exchange(campaign, SCHMURF, FERNAND, 11).id, "private remark"))
        campaign.do(Withdraw((SCHMURF, 5, 6), "fled"))
        campaign.do(End())
    with at("2026-12-18 23:30"), campaign.together():
        campaign.open_encounter(market)
        exchange(campaign, 1, Difficulty(9), 9, wounding=False, intent=SkillTest("Porte blindée"))
        exchange(campaign, 4, 1, 9)
        exchange(campaign, 2, 3, 10)
        campaign.do(Withdraw((3,), "surrendered"))
        campaign.do(End())
    with at("2026-12-19 00:45"), campaign.together():
        campaign.open_encounter(bridge)
        exchange(campaign, 1, 3, 8)
        campaign.edit_character(2, replace(campaign.timeline.fight.get(2).sheet, name="Fernand le Borgne"))
        exchange(campaign, 2, 3, 12)
    return portraits
