"""An encounter in memory, with no campaign, among people whose figures are easy to add up."""

from tracker.characters.sheet import Sheet
from tracker.encounter.actions.command import Situation
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.roster import Add, Recruit
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.rules.house import HouseRules

ANA, BEN, ORC, RAT = 1, 2, 3, 4


def hero(name, **fields):
    return Sheet(name, **{"side": "Megas", "player": True, "score": 7, "health": 20} | fields)


def foe(name, **fields):
    return Sheet(name, **{"side": "Foes", "score": 7, "health": 20} | fields)


class Encounter:
    """Two heroes, Ana and Ben, then two foes, Orc and Rat. A keyword of that name changes their sheet.

    Each has a score of 7 and 20 health, so a margin is the roll less 7, and so is the damage. The functions of
    `tests.support.play` take it for a campaign.
    """

    def __init__(self, *more, ana=None, ben=None, orc=None, rat=None, begun=True, **rules):
        self.rules, self.timeline = HouseRules(**rules), Timeline(numbered([Named("Ambush"), RoundStarted(1)]))
        sheets = (hero("Ana", **ana or {}), hero("Ben", **ben or {}), foe("Orc", **orc or {}), foe("Rat", **rat or {}))
        self.do(Add(tuple(Recruit(each, hero=each.name if each.player else "") for each in (*sheets, *more))))
        if begun:
            self.record([Resumed(1)])

    def __getitem__(self, who):
        return self.fight.combatants[who]

    @property
    def fight(self):
        return self.timeline.fight

    @property
    def last(self):
        return self.timeline.entries[-1]

    def decide(self, command):
        return command.decide(Situation(self.fight, self.timeline, self.rules, {}))

    def do(self, *commands):
        for command in commands:
            self.record(self.decide(command))
        return self

    def record(self, events):
        self.timeline.splice(0, numbered(events, after=self.timeline.events[-1].id))

    def conditions(self, who):
        return [each.name.removeprefix("house:") for each in self[who].conditions]
