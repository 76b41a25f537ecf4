"""What a Mega is in another's body, and what each brings to the test that can come first."""

from msgspec.structs import replace

from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance, testing
from tracker.rules.house import HouseRules
from tracker.rules.traits import PHYSICAL, TOTAL, TRANSFERT


def lent_by(host: Sheet) -> dict[str, int]:
    """The characteristics that the body imposes. Where its sheet gives none, the Mega's own stands."""
    return {code: value for code, value in host.characteristics.items() if code in PHYSICAL}


def joined_sheet(mega: Sheet, host: Sheet) -> Sheet:
    weapons = tuple(
        replace(each, characteristic=None, skill=each.skill or None) if each.characteristic == TOTAL else each
        for each in host.weapons
    )
    return replace(
        mega,
        characteristics=mega.characteristics | lent_by(host),
        health=host.health,
        armour=host.armour,
        weapons=weapons,
        gauges=host.gauges,
    )


def entering(mega: Sheet, rules: HouseRules) -> Stance:
    return testing(mega, rules.transfer_test[0], TRANSFERT)


def resisting(host: Sheet, rules: HouseRules) -> Stance:
    """The second characteristic takes the place of a skill. A total score stands for both."""
    stance = testing(host, *rules.transfer_test[1:])
    return Stance(TOTAL) if stance.characteristic == TOTAL else stance
