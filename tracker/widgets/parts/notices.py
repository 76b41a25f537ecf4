"""Things that the GM must know without being stopped: a strip over the panels, with its remedy.

One shows at a time, so that they never crowd out the dice. A button leads to the others.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from tracker.encounter.actions.health import WoundsCarried
from tracker.encounter.actions.transfert import HostEntered, HostLeft
from tracker.text.language import isolated, signed
from tracker.text.megas import away_text, points_text
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, framed, row

Remedy = tuple[str, Callable[[], object]]
_LOOKS = ("advice", "notice", "alarm")
"""From the least pressing to the most."""


class Notices(QWidget):
    def __init__(self, context: Context, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)  # Without one, a message posted before the layout is made would open as a window.
        self._context, self._actions = context, actions
        self.texts: dict[str, str] = {}
        self.strips: dict[str, QFrame] = {}
        self.shown = ""
        self.next = Button("", self._show_next, small=True).named(context.lang.tr("Next message"))
        self._box = column()
        self.setLayout(row((self._box, 1), self.next))
        self.hide()
        context.session.changed.connect(self._follow)

    def post(self, topic: str, text: str, remedies: Sequence[Remedy] = (), look: str = "notice") -> None:
        """A topic has one strip at most, and an empty text takes it away."""
        if text == self.texts.get(topic, ""):
            return
        if strip := self.strips.pop(topic, None):
            del self.texts[topic]
            strip.hide()
            strip.deleteLater()
        if text:
            attempt = self._context.session.attempt
            buttons = [Button(label, partial(attempt, remedy), small=True) for label, remedy in remedies]
            line = row((Label(self._context.theme, text, wrap=True), 1), *buttons, margin=(10, 2))
            self.texts[topic], self.strips[topic] = text, framed(line, look)
            self.strips[topic].hide()
            self._box.addWidget(self.strips[topic])
        self._show(next(iter(self._by_urgency()), ""))

    def _by_urgency(self) -> list[str]:
        """Among equals, the latest first."""
        return sorted(self.strips, key=lambda topic: _LOOKS.index(self.strips[topic].objectName()))[::-1]

    def _show(self, topic: str) -> None:
        self.shown, topics = topic, self._by_urgency()
        if topic:
            self.next.setText(f"{topics.index(topic) + 1} / {len(topics)}  ›")
        for each in sorted(topics, key=topic.__eq__):  # Hiding comes first, or the window would grow to hold two.
            self.strips[each].setVisible(each == topic)
        self.next.setVisible(len(topics) > 1)
        self.setVisible(bool(topics))

    def _show_next(self) -> None:
        topics = self._by_urgency()
        self._show(topics[(topics.index(self.shown) + 1) % len(topics)])

    def post_once(self, topic: str, text: str, remedies: Sequence[Remedy] = (), alarm: bool = False) -> None:
        """With a button that takes it away."""
        close = (self._context.lang.tr("Close"), partial(self.post, topic, ""))
        self.post(topic, text, [*remedies, close], "alarm" if alarm else "notice")

    def _follow(self) -> None:
        self.post("deleted", "")
        self.tell_of_heroes()

    def tell_of_heroes(self) -> None:
        lang, session, offers = self._context.lang, self._context.session, self._context.offers
        campaign, pending = session.campaign, offers.pending()
        changes = (
            f"{isolated(each.name)} {signed(each.health)} ({isolated(where.summary.name)})"
            for each in pending
            for where in [campaign.encounters[each.encounter]]
        )
        text = lang.tr("A hero’s health changed here only. Carry the difference over? {list}", list=", ".join(changes))
        self.post(
            "offer",
            text if pending else "",
            [(lang.tr("Carry it over"), offers.accept), (lang.tr("Leave it"), self._decline)],
        )
        events = () if pending else campaign.catching_up()
        then = session.timeline.after(events)
        behind = [
            " ".join([isolated(hero.name), f"{hero.health}/{hero.max_health}", *away, *spent])
            for who in dict.fromkeys(
                each.who for each in events if isinstance(each, WoundsCarried | HostEntered | HostLeft)
            )
            for hero in [then.combatants[who]]
            for away in [
                [away_text(lang, then.body_of(who).own_name)]
                if hero.host
                else [lang.tr("out of the host")]
                if session.fight.get(who).host
                else []
            ]
            for spent in [[f"({points_text(lang, key, -points)})" for key, points in hero.spent.items()]]
        ]
        text = lang.tr("When play goes on here, the heroes come in as they are now: {list}.", list=", ".join(behind))
        self.post("heroes", text if behind else "", [(self._actions.label("resume"), self._actions["resume"].trigger)])

    def tell_of_players_screen(self, shown: int) -> None:
        lang, session = self._context.lang, self._context.session
        if shown == session.campaign.encounter:
            text = ""
        elif shown:
            name = session.campaign.encounters[shown].summary.name
            text = lang.tr("The players’ screen stays on “{name}” until you play here.", name=name)
        else:
            text = lang.tr("The players see a waiting screen until you play here.")
        actions = self._actions
        self.post("players", text, [(actions.label(name), actions[name].trigger) for name in ("show", "resume")])

    def _decline(self) -> None:
        self._context.offers.dismiss()
        self.tell_of_heroes()
