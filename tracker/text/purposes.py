"""What an exchange is for, in words: its subject, what it gives, and how an extended test stands."""

from collections.abc import Sequence

from tracker.encounter.state.exchange import Exchange
from tracker.forecasts.extended import TestForecast
from tracker.text import terms
from tracker.text.language import Language, dotted, isolated, signed


def subject_text(lang: Language, label: str, subject: str) -> str:
    """`Armoured door (Strength)`, or whichever of the two there is."""
    skill = isolated(terms.skill_name(lang, terms.trait_name(lang, subject)))
    return f"{isolated(label)} ({skill})" if label and skill else isolated(label) or skill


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
        return lang.tr("{name} has won", name=names[0 if lead > 0 else 1])
    else:
        text = lang.tr("{name} leads", name=names[0 if lead > 0 else 1])
    return lang.tr("{standing}, {lead} of {goal}", standing=text, lead=abs(lead), goal=goal) if figures else text


def test_title(lang: Language, label: str, subject: str) -> str:
    return subject_text(lang, label, subject) or lang.tr("Extended test")


def test_forecast_text(lang: Language, name: str, forecast: TestForecast) -> str:
    wins = lang.tr("{chance} for {name} to win it", name=name, chance=lang.percent(forecast.wins))
    length = lang.trn("about {n} exchange", "about {n} exchanges", round(forecast.exchanges))
    return dotted(wins, length)
