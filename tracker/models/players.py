"""What the players are shown at this moment, on their screen and on their phones alike."""

from tracker.encounter.log.public import WAITING, PublicProjection, PublicView, public_view
from tracker.encounter.log.public_story import PublicStory
from tracker.models.matchup import Matchup
from tracker.models.session import Session
from tracker.phones.page import Scene


def players_view(session: Session, matchup: Matchup) -> PublicView:
    campaign, transfer = session.campaign, matchup.setup.intent.transfer
    if not (shown := campaign.players_encounter):
        return WAITING
    unseen = matchup.idle or shown != campaign.encounter or (transfer is not None and transfer.secret)
    active, reactive = (each.id if each and not unseen else None for each in map(matchup.combatant, (0, 1)))
    return public_view(campaign.timeline_of(shown), session.rules, active, reactive, campaign.library.side_colours)


def players_scene(session: Session, matchup: Matchup) -> Scene:
    campaign, view = session.campaign, players_view(session, matchup)
    if view is WAITING:
        return Scene()
    timeline, keys = campaign.timeline_of(campaign.players_encounter), {each.face.portrait for each in view.combatants}
    story = PublicStory(timeline.entries, PublicProjection(timeline.fight, session.rules))
    return Scene(view, story, {key: campaign.portraits[key] for key in keys & campaign.portraits.keys()})
