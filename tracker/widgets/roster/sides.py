"""The actions on sides: changing side, and a side's attitude."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.base.spelling import fold
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.state.fight import Attitude
from tracker.encounter.state.sides import Side, sides_of
from tracker.text import terms
from tracker.text.language import phrase
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.chooser import Chooser, Option, narrowed
from tracker.widgets.parts.context import Context
from tracker.widgets.roster.forms import whom
from tracker.widgets.roster.panel import RosterPanel

_NEUTRAL = phrase("Neutral")
_MEANINGS: dict[Attitude, str] = {
    "foe": phrase("against the heroes"),
    "ally": phrase("with the heroes"),
    "wild": phrase("against everyone else"),
    "neutral": phrase("takes no turn"),
}


class SideActions(QObject):
    def __init__(self, context: Context, actions: Actions, panel: RosterPanel) -> None:
        super().__init__(panel)
        self._context, self._session, self._panel = context, context.session, panel
        actions.bind({"change_side": self._change_side, "attitude": self._choose_side})

    def _name(self, side: Side) -> str:
        return side.name or self._context.lang.tr("Heroes")

    def _attitude(self, attitude: Attitude) -> str:
        return self._context.lang.tr(terms.ATTITUDES[attitude])

    def _change_side(self) -> None:
        lang, those = self._context.lang, self._panel.targets()
        ids, own = tuple(each.id for each in those), {each.side for each in those}

        def option(label: str, name: str, attitude: Attitude) -> Option:
            return Option(label, partial(self._session.do, ChangeSide(ids, name, attitude)), self._attitude(attitude))

        sides = sorted(sides_of(self._session.fight), key=lambda each: {each.key} == own)
        listed = [option(self._name(each), self._name(each), each.attitude) for each in sides]
        neutral = option(lang.tr(_NEUTRAL), lang.tr(_NEUTRAL), "neutral")
        listed = [*(each for each in listed if fold(each.label) != fold(neutral.label)), neutral]

        def choices(typed: str) -> list[Option]:
            name, found = " ".join(typed.split()), narrowed(listed, typed)
            found = found or ([neutral] if fold(_NEUTRAL).startswith(fold(name)) else [])
            if not name or any(fold(each.label) == fold(name) for each in found):
                return found
            return found + [option(lang.tr("New side “{name}”", name=name), name, each) for each in _MEANINGS]

        prompt = lang.labelled(lang.tr("New side"), whom(self._context, those))
        hint = lang.tr("Choose a side, or type the name of a new one.")
        Chooser(self._context.style, self._panel.heading, prompt, choices, hint, 360).drop()

    def _choose_side(self) -> None:
        own = self._panel.targets()[0].side
        choices = [
            Option(self._name(each), partial(self._choose, each), self._attitude(each.attitude), each.key == own, True)
            for each in sides_of(self._session.fight)
        ]
        Chooser(self._context.style, self._panel.heading, self._context.lang.tr("Which side?"), choices).drop()

    def _choose(self, side: Side) -> None:
        lang = self._context.lang
        choices = [
            Option(
                self._attitude(each).capitalize(),
                partial(self._session.do, SetAttitude(side.key, each)),
                lang.tr(meaning),
                each == side.attitude,
            )
            for each, meaning in _MEANINGS.items()
        ]
        prompt = lang.labelled(lang.tr("Attitude"), self._name(side))
        Chooser(self._context.style, self._panel.heading, prompt, choices, width=340).drop()
