"""What an exchange is for, in words: tests, healing, help and area attacks. The players' screen uses these too."""

from collections.abc import Sequence
from itertools import compress

from tracker.encounter.state.exchange import Exchange, Purpose
from tracker.encounter.state.fight import Ending
from tracker.forecasts.extended import TestForecast
from tracker.text import terms
from tracker.text.language import Language, dotted, isolated, phrase, signed

_ENDINGS: dict[Ending, str] = {
    "victory": phrase("The encounter ends in victory"),
    "defeat": phrase("The encounter ends in defeat"),
    "retreat": phrase("The encounter ends in a retreat"),
    "agreement": phrase("The encounter ends in an agreement"),
    "undecided": phrase("The encounter ends with no winner"),
}


def subject_text(lang: Language, label: str, subject: str) -> str:
    """`Armoured door (Strength)`, or whichever of the two there is."""
    skill = isolated(terms.skill_name(lang, terms.trait_name(lang, subject)))
    return f"{isolated(label)} ({skill})" if label and skill else isolated(label) or skill


def about(lang: Language, headline: str, label: str, subject: str) -> str:
    """A headline that already has a colon is not given a second."""
    text = subject_text(lang, label, subject)
    return headline if not text else dotted(headline, text) if ":" in headline else lang.labelled(headline, text)


def aid_headline(lang: Language, purpose: Purpose, names: Sequence[str], succeeded: bool) -> str:
    """`names` are the active, then whoever else is healed or helped."""
    both = {"name": names[0], "other": names[-1]}
    if purpose == "help":
        return lang.tr("{name} helps {other}", **both) if succeeded else lang.tr("{name} fails to help {other}", **both)
    if len(names) > 1:
        return (
            lang.tr("{name} treats {other}", **both) if succeeded else lang.tr("{name} fails to treat {other}", **both)
        )
    if succeeded:
        return lang.tr("{name} treats their own wounds", name=names[0])
    return lang.tr("{name} fails to treat their own wounds", name=names[0])


def _targets(lang: Language, names: Sequence[str]) -> str:
    return lang.listing(names) if len(names) < 4 else lang.trn("{n} target", "{n} targets", len(names))


def area_headline(lang: Language, names: Sequence[str], hurt: Sequence[bool], fallen: Sequence[bool]) -> str:
    """Each list has the active, then the targets."""
    name, out = names[0], list(compress(names[1:], fallen[1:]))
    wounded = [each for each, wound, falls in zip(names[1:], hurt[1:], fallen[1:], strict=True) if wound and not falls]
    if out and wounded:
        both = {"fallen": _targets(lang, out), "targets": _targets(lang, wounded)}
        return lang.tr("{name}’s area attack takes out {fallen}, and wounds {targets}", name=name, **both)
    if out:
        return lang.tr("{name}’s area attack takes out {fallen}", name=name, fallen=_targets(lang, out))
    if wounded:
        return lang.tr("{name}’s area attack wounds {targets}", name=name, targets=_targets(lang, wounded))
    return lang.tr("{name}’s area attack wounds nobody", name=name)


def fall_headline(lang: Language, names: Sequence[str]) -> str:
    return lang.trn(
        "{names} goes down, out of the fight",
        "{names} go down, out of the fight",
        len(names),
        names=lang.listing(names),
    )


def benefit_text(lang: Language, exchange: Exchange) -> str:
    if exchange.intent.purpose == "help":
        return lang.tr("{bonus} on the next exchange", bonus=signed(exchange.granted))
    return lang.tr("heals up to {amount}", amount=exchange.granted)


def standing_text(lang: Language, names: Sequence[str], lead: int, goal: int, figures: bool = True) -> str:
    """Of an extended test. `lead` is that of the first name; without a second, the other side is an obstacle."""
    if not lead:
        return lang.tr("nobody leads")
    if lead < 0 and len(names) == 1:
        if -lead >= goal:
            return lang.tr("{name} has lost", name=names[0])
        if figures:
            return lang.tr("{name} is {lead} behind, and loses at {goal}", name=names[0], lead=-lead, goal=goal)
        text = lang.tr("{name} is behind", name=names[0])
    elif abs(lead) >= goal:
        return lang.tr("{name} has won", name=names[lead < 0])
    else:
        text = lang.tr("{name} leads", name=names[lead < 0])
    return lang.tr("{standing}, {lead} of {goal}", standing=text, lead=abs(lead), goal=goal) if figures else text


def test_title(lang: Language, label: str, subject: str) -> str:
    return subject_text(lang, label, subject) or lang.tr("Extended test")


def test_forecast_text(lang: Language, name: str, forecast: TestForecast) -> str:
    wins = lang.tr("{chance} for {name} to win it", name=name, chance=lang.percent(forecast.wins))
    length = lang.trn("about {n} exchange", "about {n} exchanges", round(forecast.exchanges))
    return dotted(wins, length)


def ending_sentence(lang: Language, ending: Ending) -> str:
    return lang.tr(_ENDINGS[ending])


def ending_text(lang: Language, ending: Ending) -> str:
    return lang.labelled(lang.tr("The encounter ends"), lang.tr(terms.ENDINGS[ending]))
