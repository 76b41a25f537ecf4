"""A rest: whom it will heal, and whom the GM leaves out."""

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from tracker.base.refusal import Refusal
from tracker.encounter.actions.health import Rest, Sleeper
from tracker.encounter.state.fight import Fight
from tracker.text.language import dotted
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.forms import InlineForm
from tracker.widgets.parts.labels import Label, no_mnemonic
from tracker.widgets.parts.layouts import column, scrolling

_ROWS_SHOWN = 6


def rest_form(context: Context) -> InlineForm:
    lang, session = context.lang, context.session
    if not (those := session.campaign.in_need_of_rest()):
        raise Refusal("no_hero_hurt")
    fight = session.timeline.after(session.campaign.catching_up())
    boxes = {each: QCheckBox(no_mnemonic(dotted(each.name, _state(context, fight, each)))) for each in those}
    for box in boxes.values():
        box.setChecked(True)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.setFixedHeight(context.theme.px(24))
    listing = scrolling(column(*boxes.values(), spacing=0))
    listing.setFixedHeight(min(len(boxes), _ROWS_SHOWN) * context.theme.px(24))
    hint = lang.tr("They get back their health and their gauges, but not their ammunition. Untick who does not rest.")

    def rest() -> None:
        session.do(Rest(tuple(each for each, box in boxes.items() if not box.isChecked())))

    body = column(listing, Label(context.theme, hint, 12, tone="muted", wrap=True))
    fields = {f"{each.hero} {each.who}": box for each, box in boxes.items()}
    return InlineForm(context.style, lang.tr("Who rests?"), lang.tr("Let them rest"), body, fields, rest)


def _state(context: Context, fight: Fight, sleeper: Sleeper) -> str:
    lang, elsewhere = context.lang, context.session.campaign.other_fight_of(sleeper.hero)
    if here := fight.combatants.get(sleeper.who or 0):
        return dotted(f"{here.health} / {here.max_health}", elsewhere and lang.tr("in “{name}”", name=elsewhere))
    return lang.tr("in “{name}”", name=elsewhere) if elsewhere else lang.tr("not in this encounter")
