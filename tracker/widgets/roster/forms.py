"""Wounds, healing and conditions, entered by hand for one or several."""

from functools import partial

from tracker.base import limits
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.health import Heal, Wound
from tracker.encounter.state.combatant import Combatant
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import NumberField, text_field
from tracker.widgets.parts.forms import FormSlot, InlineForm, captioned
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


def _whom(context: Context, those: list[Combatant]) -> str:
    if len(those) > 3:
        return context.lang.trn("{n} selected", "{n} selected", len(those))
    return context.lang.listing(each.name for each in those)


def ask_health(context: Context, slot: FormSlot, those: list[Combatant], healing: bool) -> None:
    lang, ids = context.lang, tuple(each.id for each in those)
    amount = NumberField(context.style, "healing" if healing else "damage", None, 1, limits.HEALTH)
    hint = lang.tr("points of health") if healing else lang.tr("points of damage, armour not counted")
    fields = row(amount, (Label(context.theme, hint, tone="muted", wrap=True), 1))
    title = lang.labelled(lang.tr("Healing") if healing else lang.tr("Wound"), _whom(context, those))

    def change() -> None:
        context.session.do((Heal if healing else Wound)(ids, amount.value()))

    form = InlineForm(context.style, title, lang.tr("Heal") if healing else lang.tr("Inflict"), fields, change)
    slot.open(form, amount, partial(ask_health, those=those, healing=healing))


def ask_condition(context: Context, slot: FormSlot, those: list[Combatant]) -> None:
    lang, style, ids = context.lang, context.style, tuple(each.id for each in those)
    name = text_field(lang.tr("Condition"), hint=lang.tr("Stunned, prone…"))
    modifier = NumberField(style, "modifier")
    rounds = NumberField(style, "duration", None, 1, limits.ROUNDS)
    hint = lang.tr("This round counts as the first. With no duration, it lasts until you end it.")
    fields = row(
        (captioned(style, lang.tr("Condition"), name), 1),
        captioned(style, lang.tr("Mod."), modifier),
        captioned(style, lang.tr("Rounds"), rounds),
    )

    def give() -> None:
        context.session.do(GiveCondition(ids, name.text(), modifier.optional() or 0, rounds.optional()))

    title = lang.labelled(lang.tr("Condition"), _whom(context, those))
    body = column(fields, Label(context.theme, hint, 12, tone="muted", wrap=True))
    slot.open(InlineForm(style, title, lang.tr("Give"), body, give), name, partial(ask_condition, those=those))
