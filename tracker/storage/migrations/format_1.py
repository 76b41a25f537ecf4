"""From format 1 to format 2.

Format 1 left out every field that was at its default. Those defaults are written here as they were, and the work is
done on plain JSON, so that nothing in today's records can change what an old file means.
"""

from typing import Any, NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from tracker.storage.schema import LIBRARY, Contents

Json = dict[str, Any]

_SHEET: Json = {
    "side": "", "player": False, "count": 1, "score": None, "health": None, "armour": 0,
    "characteristics": {}, "skills": {}, "specialisations": [], "weapons": [], "notes": "", "gauges": [],
    "portrait": "",
}  # fmt: skip
_WEAPON: Json = {"bonus": 0, "characteristic": None, "skill": None, "specialisation": None}
_STANCE: Json = {
    "characteristic": "", "skill": "", "specialisation": "", "weapon": "", "modifier": 0, "defending": False,
}  # fmt: skip
_PARTICIPANT: Json = {
    "base": 0, "skill": 0, "specialisation": 0, "penalty": 0, "weapon": 0, "armour": 0, "difficulty": "",
    "margin": 0, "damage": None, "overrule": None, "crowding": 0, "spent": [],
    "general": 0, "guest": None, "lent": False, "diverted": 0, "drained": 0,
}  # fmt: skip
_EXCHANGE_RULES: Json = {
    "margin_factor": 1, "weapon_counts": True, "armour_counts": True, "minimum_damage": 0, "defender_wounds": False,
    "wound_steps": [4, 9, 14], "reacting_is_acting": True,
    "area_strikes_back": False, "healing_factor": 1, "help_bonuses": [1, 2], "help_margin": 4, "points_factor": 1,
}  # fmt: skip
_OTHER_RULES: Json = {
    "health_characteristic": "constitution", "health_factor": 3, "default_health": 15, "difficulties_wound": False,
    "penalties": False, "half_penalty": -1, "quarter_penalty": -2, "modifier_lasts": True,
    "order_by": ["reflex", "decision"], "difficulties": [4, 7, 10, 13, 16],
    "healing_difficulty": "easy", "help_difficulty": "average", "extended_goal": 6, "stance_lasts": True,
    "outnumbered": False, "outnumbered_penalty": -1, "players_roll": False, "maximum_can_fell": False,
    "indicators": "health", "transfer_cost": 1, "transfer_test": ["will", "will", "mental"],
    "weapon_characteristics": [
        ["reflex", "strength"], ["reflex", "strength"], ["reflex", "reflex"], ["perception", "reflex"],
    ],
    "conditions": [
        {"name": f"house:{name}", "modifier": modifier, "scope": scope, "rounds": rounds, "once": once}
        for name, modifier, scope, rounds, once in (
            ("cover", 2, "reactive", None, False), ("aiming", 1, "active", None, True),
            ("surprised", -2, "reactive", 1, False), ("prone", -2, "always", None, False),
            ("stunned", -1, "always", 1, False), ("helped", 1, "always", None, True),
        )
    ],
}  # fmt: skip
_TAGS = {
    "Named": "named", "Resumed": "resumed", "RoundStarted": "round_started", "Arrived": "arrived", "Left": "left",
    "SheetEdited": "sheet_edited", "Retagged": "retagged", "VisibilityChanged": "visibility_changed",
    "Exchanged": "exchanged", "Passed": "passed", "Wounded": "wounded", "Healed": "healed",
    "WoundsCarried": "wounds_carried", "Rested": "rested", "ConditionGiven": "condition_given",
    "ConditionEnded": "condition_ended", "Reordered": "reordered", "Paired": "paired", "Corrected": "corrected",
    "Struck": "struck_out", "Noted": "noted",
    "SheetsSaved": "sheets_saved", "SheetsRemoved": "sheets_removed", "RulesChanged": "rules_changed",
}  # fmt: skip


def _sheet(old: Json) -> Json:
    return (_SHEET | old) | {
        "specialisations": [{"bonus": 1} | each for each in old.get("specialisations", ())],
        "weapons": [_WEAPON | each for each in old.get("weapons", ())],
    }


def _condition(old: Json) -> Json:
    return {"modifier": 0, "last_round": None, "scope": "always", "once": False} | old


def _conditions(bearer: Json) -> list[Json]:
    return [*map(_condition, bearer.get("conditions", ()))]


def _combatant(old: Json) -> Json:
    nested = {"sheet": _sheet(old["sheet"]), "conditions": _conditions(old)}
    later: Json = {"spent": {}, "host": None, "secret": False, "guest": None, "origin": ""}
    return {"tag": "", "hero": "", "hidden": False, "withdrawal": "", "excess_wounds": 0} | later | old | nested


def _participant(old: Json) -> Json:
    roll = old.get("roll") and {"faces": [], "rolled": False} | old["roll"]
    return _PARTICIPANT | old | {"stance": _STANCE | old["stance"], "conditions": _conditions(old), "roll": roll}


def _exchange(old: Json) -> Json:
    rules = {key: value for key, value in old.get("rules", {}).items() if key not in _OTHER_RULES}
    sides = {side: _participant(old[side]) for side in ("active", "reactive")}
    wounding = old.get("wounding", True)
    purpose = "attack" if wounding and old["reactive"]["id"] is not None else "test"
    intent = {"purpose": purpose, "label": "", "beneficiary": None, "area": False, "turned": False, "extension": None}
    intent |= {"gauge": "", "transfer": None}
    # Every exchange then made opponents and set stances, whatever it was for.
    effects = {"intent": intent, "engages": True, "keeps_stances": True, "benefit": 0, "benefit_overrule": None}
    return old | sides | effects | {"wounding": wounding, "rules": _EXCHANGE_RULES | rules}


def _event(old: Json) -> Json:
    new = old | {"type": _TAGS.get(old["type"], old["type"])}
    match old["type"]:
        case "Resumed":
            new["step"] = new.pop("stamp")
        case "Arrived":
            new["combatant"] = _combatant(old["combatant"])
        case "SheetEdited":
            new |= {"sheet": _sheet(old["sheet"]), "hero": old.get("hero", ""), "fells": True, "tag": None}
        case "WoundsCarried":
            new |= {"fells": True, "spent": {}}
        case "Wounded":
            new["diverted"] = 0
        case "Exchanged" | "Corrected":
            new |= {"exchange": _exchange(old["exchange"]), "others": []}
        case "Rested":
            new.setdefault("absent", [])
        case "ConditionGiven":
            new["condition"] = _condition(old["condition"])
        case "ConditionEnded":
            new.setdefault("expired", False)
        case "Noted":
            new["public"] = False
        case "Struck":
            new["struck_out"] = new.pop("struck", True)
        case "SheetsSaved":
            new["sheets"] = {key: _sheet(sheet) for key, sheet in old["sheets"].items()}
        case "RulesChanged":
            new["rules"] = _EXCHANGE_RULES | _OTHER_RULES | old["rules"]
    return new


def upgrade_events(events: list[Json]) -> list[Json]:
    """Those of an exported encounter, in which an amendment names its entry by position."""
    return [
        _event(old) | {"id": position + 1} | ({"entry": old["entry"] + 1} if "entry" in old else {})
        for position, old in enumerate(events)
    ]


class _Span(NamedTuple):
    """Where a step's events lie in their line of play."""

    previous: int
    start: int
    end: int
    first_id: int


def upgrade(old: Contents) -> Contents:
    """The same file always gives the same bytes and token. The summaries are left out, to be made again."""
    spans, next_ids, steps = {0: _Span(0, 0, 0, 0)}, dict.fromkeys(old.journals, 1), []
    for number, journal, body in old.steps:
        step: Json = {"group": 0, "link": 0, "restores": 0} | msgspec.json.decode(body)
        step["events"] = events = [*map(_event, step.get("events", ()))]
        if journal == LIBRARY:
            for event in (event for event in events if event["type"] == "sheets_saved"):
                event["step"] = number
        else:
            previous, first_id = step["restores"] or step["parent"], next_ids[journal]
            spans[number] = _Span(previous, spans[previous].end, spans[previous].end + len(events), first_id)
            next_ids[journal] += len(events)
            for event_id, event in enumerate(events, first_id):
                event["id"] = event_id
                if "entry" in event:
                    event["entry"] = _id_at(event["entry"], spans[number], spans)
        steps.append((number, journal, msgspec.json.encode(step)))
    journals = {key: msgspec.json.encode(_journal(msgspec.json.decode(body))) for key, body in old.journals.items()}
    digest = 0
    for _, _, body in old.steps:
        digest = crc32(body, digest)
    token = (digest << 31) ^ crc32(repr((old.identity, sorted(old.journals.items()))).encode())
    return replace(old, tokens=[token], journals=journals, steps=steps)


def _id_at(position: int, span: _Span, spans: dict[int, _Span]) -> int:
    while span.start > max(position, 0):
        span = spans[span.previous]
    return span.first_id + position - span.start


def _journal(old: Json) -> Json:
    kept = {key: value for key, value in old.items() if key != "summary"}
    return {"deleted": False, "withdrawn": []} | kept | {"cursor": {"head": 0, "tip": 0} | old.get("cursor", {})}
