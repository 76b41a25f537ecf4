"""A party test in words."""

from collections.abc import Sequence

from tracker.encounter.log import told
from tracker.rules.odds import PartyOdds
from tracker.text.language import Language, dotted, phrase
from tracker.text.purposes import subject_text

_MOST_NAMED = 6


def party_headline(lang: Language, test: told.PartyTest) -> str:
    subject = subject_text(lang, test.label, test.skill) or lang.tr("Party test")
    if test.opponent is not None:
        subject = lang.tr("{test} against {name}", test=subject, name=test.opponent.name)
    return lang.labelled(subject, who_passed(lang, test))


def who_passed(lang: Language, test: told.PartyTest) -> str:
    passed = [each.name for each in test.passed]
    if not passed:
        return lang.tr("nobody succeeds")
    if len(passed) == len(test.rolls) > 1:
        return lang.tr("everyone succeeds")
    if len(passed) > _MOST_NAMED:
        return lang.tr("{passed} out of {all} succeed", passed=len(passed), all=len(test.rolls))
    return lang.trn("{names} succeeds", "{names} succeed", len(passed), names=lang.listing(passed))


def party_sentence(lang: Language, test: told.PartyTest, name: str) -> str:
    """`name` is the test's, as the story calls it."""
    action = lang.tr("The party attempts {test}", test=name)
    if test.opponent is not None:
        action = lang.tr("{test} against {name}", test=action, name=test.opponent.name)
    others, result = [each.who.name for each in test.rolls if each.outcome != "active"], who_passed(lang, test)
    if test.passed and 0 < len(others) <= _MOST_NAMED:
        result = lang.tr("{result}, but not {names}", result=result, names=lang.listing(others))
    return lang.labelled(action, result)


def party_dice(lang: Language, rolls: Sequence[told.PartyRoll]) -> str:
    return dotted(*(lang.tr("{name} rolls {roll}", name=each.who.name, roll=each.dice) for each in rolls))


def margin_text(lang: Language, margin: int) -> str:
    return lang.tr("succeeds") if margin > 0 else lang.tr("fails") if margin else lang.tr("Tie").lower()


def party_odds_texts(lang: Language, odds: PartyOdds) -> list[str]:
    labels = (phrase("Everyone"), phrase("Most"), phrase("At least one"))
    return [lang.labelled(lang.tr(label), lang.percent(chance)) for label, chance in zip(labels, odds, strict=True)]
