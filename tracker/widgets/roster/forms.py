"""Wounds, healing and conditions, entered by hand for one or several."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from tracker.base import limits
from tracker.base.spelling import fold
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.health import Heal, Wound
from tracker.encounter.state.combatant import Combatant
from tracker.rules.conditions import ConditionKind
from tracker.text.conditions import condition_name, kind_text
from tracker.widgets.parts.buttons import Choice
from tracker.widgets.parts.chooser import Chooser, Option
from tracker.widgets.parts.conditions import ConditionFields
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import CompletingField, NumberField
from tracker.widgets.parts.forms import InlineForm, captioned
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


def whom(context: Context, those: list[Combatant]) -> str:
    if len(those) > 3:
        return context.lang.trn("{n} selected", "{n} selected", len(those))
    return context.lang.listing(each.name for each in those)


def health_form(context: Context, those: list[Combatant], healing: bool) -> InlineForm:
    lang, ids = context.lang, tuple(each.id for each in those)
    amount = NumberField(context.style, "healing" if healing else "damage", None, 1, limits.HEALTH)
    hint = lang.tr("points of health") if healing else lang.tr("points of damage, armour not counted")
    body = row(amount, (Label(context.theme, hint, tone="muted", wrap=True), 1))
    title = lang.labelled(lang.tr("Healing") if healing else lang.tr("Wound"), whom(context, those))

    def change() -> None:
        context.session.do((Heal if healing else Wound)(ids, amount.value()))

    verb = lang.tr("Heal") if healing else lang.tr("Inflict")
    return InlineForm(context.style, title, verb, body, {"amount": amount}, change)


def condition_form(context: Context, those: list[Combatant]) -> InlineForm:
    lang, style, ids = context.lang, context.style, tuple(each.id for each in those)
    kinds = {condition_name(lang, each.name): each for each in context.session.campaign.condition_kinds()}
    name = CompletingField(lang.tr("Condition"), kinds.keys, hint=lang.tr("Stunned, prone…"))
    effect, listing = ConditionFields(style), Choice(context.theme, lang.tr("Known conditions"), 12)
    listing.display(lang.tr("Condition"), tone="muted")
    listing.setFixedHeight(QFontMetrics(context.theme.font(12)).height())
    listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    hint = lang.tr("This round counts as the first. With no duration, it lasts until you end it.")
    top = row(
        (column(listing, name, spacing=2), 1),
        captioned(style, lang.tr("Mod."), effect.modifier),
        captioned(style, lang.tr("Rounds"), effect.rounds),
    )
    shown = [ConditionKind("")]

    def known() -> ConditionKind | None:
        """By its whole name, or by the last word of a ready-made one's."""
        typed = fold(name.text())
        ends = (kind for label, kind in kinds.items() if label != kind.name and fold(label).endswith(f" {typed}"))
        return next((kind for label, kind in kinds.items() if fold(label) == typed), next(ends, None))

    def follow_name() -> None:
        if (kind := known() or ConditionKind("")) != shown[0]:
            effect.display(kind)
            shown[0] = kind

    def give_kind(kind: ConditionKind) -> None:
        context.session.do(GiveCondition(ids, kind.name, kind.modifier, kind.rounds, kind.scope, kind.once))

    def give() -> None:
        if (
            not known()
            and not effect.modifier.text()
            and (signed := re.fullmatch(r"(.*\S)\s+([-−+][0-9]+)\s*", name.text()))
        ):
            name.setText(signed[1])
            follow_name()
            effect.modifier.setText(signed[2])
        give_kind(effect.kind(kind.name if (kind := known()) else name.text()))

    def give_listed(kind: ConditionKind) -> None:
        give_kind(kind)
        form.closed.emit()

    def show_list() -> None:
        choices = [Option(kind_text(lang, each), partial(give_listed, each)) for each in kinds.values()]
        Chooser(style, name, listing.accessibleName(), choices, width=360).drop()

    name.textEdited.connect(follow_name)
    listing.clicked.connect(show_list)
    title = lang.labelled(lang.tr("Condition"), whom(context, those))
    body = column(top, row((effect.scope, 1), effect.once), Label(context.theme, hint, 12, tone="muted", wrap=True))
    fields = {
        "name": name,
        "modifier": effect.modifier,
        "rounds": effect.rounds,
        "scope": effect.scope,
        "once": effect.once,
    }
    form = InlineForm(style, title, lang.tr("Give"), body, fields, give)
    return form
