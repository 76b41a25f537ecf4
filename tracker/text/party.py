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
    """`name` is the test's, as the story calls it. Without one, it is the test that has just been told."""
    action = lang.tr("The party attempts {test}", test=name) if name else lang.tr("The party tries again")
    if name and test.opponent is not None:
        action = lang.tr("{test} against {name}", test=action, name=test.opponent.name)
    return lang.labelled(action, _each_result(lang, test))


def _each_result(lang: Language, test: told.PartyTest) -> str:
    """A story names them, since its reader does not know who was called to roll."""
    passed, tied, failed = (
        [each.who.name for each in test.rolls if each.outcome == n] for n in ("active", "tie", "reactive")
    )
    if max(len(passed), len(tied), len(failed)) > _MOST_NAMED:
        return who_passed(lang, test)
    results = (
        (passed, lang.trn("{names} succeeds", "{names} succeed", len(passed), names=lang.listing(passed))),
        (tied, lang.trn("{names} gets nowhere", "{names} get nowhere", len(tied), names=lang.listing(tied))),
        (failed, lang.trn("{names} fails", "{names} fail", len(failed), names=lang.listing(failed))),
    )
    return lang.tr("; ").join(text for names, text in results if names)


def party_dice(lang: Language, rolls: Sequence[told.PartyRoll]) -> str:
    return dotted(*(lang.tr("{name} rolls {roll}", name=each.who.name, roll=each.dice) for each in rolls))


def roll_result(lang: Language, roll: told.PartyRoll) -> str:
    if roll.outcome == "tie":
        return lang.tr("Tie")
    return lang.tr("Success") if roll.outcome == "active" else lang.tr("Failure")


def margin_text(lang: Language, margin: int) -> str:
    return lang.tr("succeeds") if margin > 0 else lang.tr("fails") if margin else lang.tr("Tie").lower()


def party_odds_texts(lang: Language, odds: PartyOdds) -> list[str]:
    labels = (phrase("Everyone"), phrase("Most"), phrase("At least one"))
    return [lang.labelled(lang.tr(label), lang.percent(chance)) for label, chance in zip(labels, odds, strict=True)]
