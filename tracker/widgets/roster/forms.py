"""Wounds and healing, entered by hand for one or several."""

from tracker.base import limits
from tracker.encounter.actions.health import Heal, Wound
from tracker.encounter.state.combatant import Combatant
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.forms import InlineForm
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import row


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
