"""The actions that say what an exchange is for."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from tracker.base.refusal import Refusal
from tracker.encounter.actions.exchanges import DropTest
from tracker.encounter.actions.gauges import levels_in_hand
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import ExtendedTest, subject_of
from tracker.encounter.state.intent import Purpose
from tracker.encounter.state.sides import Sides
from tracker.models.matchup import REACTIVE
from tracker.text.conditions import kind_text
from tracker.text.purposes import test_title
from tracker.text.terms import MOVES, gauge_name
from tracker.widgets.exchange import options
from tracker.widgets.exchange.side_card import SideCard
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.chooser import Chooser, Option
from tracker.widgets.parts.context import Context

_IN_THE_LIST = (
    "attack", "test", "extended", "first_aid", "help_ally", "area", *MOVES,
    "wait", "skip", "reload_weapon", "stake", "cost", "label", "again",
)  # fmt: skip


class PurposeActions(QObject):
    def __init__(self, context: Context, actions: Actions, cards: Sequence[SideCard]) -> None:
        super().__init__(cards[0])
        self._context, self._actions, self._anchor = context, actions, cards[0].purpose
        matchup, do = context.matchup, context.session.do
        actions.bind(
            {
                "attack": matchup.attack,
                "test": self._test,
                "extended": self._extended,
                "first_aid": partial(self._aid, "healing"),
                "help_ally": partial(self._aid, "help"),
                "label": self._label,
                "cost": self._cost,
                "stake": self._stake,
                "again": matchup.again,
                "go_on": lambda: self._running_test("go_on", matchup.go_on_with),
                "drop_test": lambda: self._running_test("drop_test", lambda test: do(DropTest(test.key))),
            }
        )
        actions.bind({move: partial(matchup.manoeuvre, move) for move in MOVES})
        self._anchor.clicked.connect(self._list)
        cards[1].beneficiary.clicked.connect(self._another_beneficiary)
        matchup.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._actions["extended"].setChecked(self._context.matchup.setup.intent.extension is not None)

    def _drop(
        self, prompt: str, choices: Sequence[Option] | Callable[[str], list[Option]], hint: str = "", width: int = 340
    ) -> Chooser:
        chooser = Chooser(self._context.style, self._anchor, prompt, choices, hint, width)
        chooser.drop()
        return chooser

    def _list(self) -> None:
        actions = self._actions
        choices = [
            Option(actions.label(n), actions[n].trigger, actions.key(n), opens_another=True) for n in _IN_THE_LIST
        ]
        self._drop(self._context.lang.tr("What is this exchange for?"), choices)

    def _test(self) -> None:
        active = self._context.matchup.acting()
        prompt = self._context.lang.tr("A skill or characteristic of {name}", name=active.name)
        self._drop(prompt, partial(options.tests, self._context, active))

    def _extended(self) -> None:
        matchup = self._context.matchup
        self._refresh()
        matchup.set_goal(None if matchup.setup.intent.extension else self._context.session.rules.extended_goal)

    def _cost(self) -> None:
        lang, matchup, session = self._context.lang, self._context.matchup, self._context.session
        sides = [matchup.acting(), *filter(None, [matchup.combatant(REACTIVE)])]
        keys = {n.key: None for each in sides for n in levels_in_hand(session.fight, each.id, session.rules)}
        if not keys:
            raise Refusal("no_gauge")
        now = matchup.setup.intent.gauge
        choices = [
            Option(
                gauge_name(lang, key) or lang.tr("No gauge"), partial(matchup.set_cost, key), current=key == now != ""
            )
            for key in (*keys, "")
        ]
        self._drop(lang.tr("What does the loser lose?"), choices)

    def _stake(self) -> None:
        lang, matchup = self._context.lang, self._context.matchup
        matchup.acting()
        choices = [
            Option(kind_text(lang, each), partial(matchup.set_stake, each), current=each == matchup.setup.intent.stake)
            for each in self._context.session.campaign.condition_kinds()
        ]
        choices.append(Option(lang.tr("No condition"), partial(matchup.set_stake, None)))
        self._drop(lang.tr("What does the loser become?"), choices, width=440)

    def _another_beneficiary(self) -> None:
        matchup = self._context.matchup
        self._context.session.attempt(lambda: self._aid(matchup.setup.intent.purpose, matchup.acting()))

    def _aid(self, purpose: Purpose, giver: Combatant | None = None) -> None:
        """Allies come first, and among patients the worst hurt."""
        lang, matchup, active = self._context.lang, self._context.matchup, giver or self._context.matchup.in_hand()
        healing, order = purpose == "healing", self._context.session.order
        those = [each for each in order if (each.needs_first_aid if healing else each.standing and each is not active)]
        if not those:
            raise Refusal("nobody_hurt" if healing else "no_ally")
        are_friends = Sides(self._context.session.fight).are_friends
        those.sort(key=lambda each: (not are_friends(active, each), each.health / each.max_health if healing else 0))
        choices = [
            Option(each.name, partial(matchup.aid, purpose, active.id, each.id), f"{each.health} / {each.max_health}")
            for each in those
        ]
        if healing:
            self._drop(lang.tr("Whom does {name} treat?", name=active.name), choices)
        else:
            self._drop(lang.tr("Whom does {name} help?", name=active.name), choices)

    def _label(self) -> None:
        lang, matchup = self._context.lang, self._context.matchup

        def choices(typed: str) -> list[Option]:
            return [
                Option(
                    self._actions.label("label") if typed else lang.tr("No label"), partial(matchup.set_label, typed)
                )
            ]

        search = self._drop(lang.tr("Feint, climb the mast…"), choices, lang.tr("Players see the label.")).search
        search.setText(matchup.setup.intent.label)
        search.selectAll()

    def _running_test(self, action: str, then: Callable[[ExtendedTest], object]) -> None:
        fight, lang = self._context.session.fight, self._context.lang
        tests = [each for each in fight.extended_tests.values() if not each.decided]
        if not tests:
            raise Refusal("no_extended_test")
        if len(tests) == 1:
            then(tests[0])
            return
        choices = [
            Option(test_title(lang, each.last.intent.label, subject_of(each.last)), partial(then, each), who.name)
            for each in tests
            for who in fight.sides_of(each)[:1]
        ]
        self._drop(self._actions.label(action), choices)
