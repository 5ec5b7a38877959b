"""This game's part of an observation, and of a move's features. docs/long-cold-numbers.md defines their terms."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, Array, Axis, Record
from ...common.content.entries import by_name
from ...common.content.profiles import BLANK, powers, traits
from ...common.content.tables import SLOTS, Measure
from ...common.encoding import fields as common
from ..content.catalog import ColdCatalog
from ..content.packing import gear, more_traits
from ..content.tables import CARD_FACES, MAX_ZOMBIES, SEATS, ZOMBIE_FACES, ColdMeasure
from ..rules.task_kinds import QUESTIONS, ColdCardQuestion

ByCard = Annotated[Array[F32], Axis("card", CARD_FACES)]
ByZombie = Annotated[Array[F32], Axis("enemy", ZOMBIE_FACES)]
Powers = Annotated[Array[F32], tuple(powers(BLANK, ColdCatalog.FIGHTING))]
Gear = Annotated[Array[F32], tuple(gear(BLANK))]
ByKeyword = Annotated[Array[F32], ("ambush", "unkillable", "relentless", "revealed")]
Order = Annotated[Array[F32], SLOTS]
MEASURES = common.names_by_number(Measure, ColdMeasure)
OBSERVED_QUESTIONS = sorted(set(QUESTIONS) - {ColdCardQuestion.CARRY_PREPARED})  # which shows as CARRY
ZombieZone = IntEnum("ZombieZone", "IN_PLAY DECK DISCARD AREA ZOMBIE_PILE", start=0)
GearZone = IntEnum("GearZone", "HAND DECK_AND_DISCARD UNPREPARED PREPARED SCOUTED AREA", start=0)
PartnerZone = IntEnum("PartnerZone", "NEXT_HAND NEXT_PREPARED THIRD_HAND THIRD_PREPARED", start=0)


class ZombieInPlay(Record):
    figures: Annotated[F32, "its figures / 8"]
    down: Annotated[F32, "those killed or removed / 8"]
    discarded: Annotated[F32, "those discarded / 8"]
    delayed: Annotated[F32, "it is delayed"]


class ColdArms(common.Arms):
    unused: Annotated[F32, "always 0"]
    figures_ready: Annotated[F32, "figures that the prepared cards could stop / 10"]


class JointDeck(Record):
    face_down: Annotated[F32, "its cards that lie face down / 4"]
    scouted: Annotated[F32, "those scouted / 4"]
    can_exchange: Annotated[F32, "this seat has a card to exchange"]
    held: Annotated[F32, "expansion cards that it holds / 12"]


class Horde(Record):
    wounds_to_come: Annotated[F32, "wounds to come / 12"]
    ambushed: Annotated[F32, "a player is ambushed"]
    unkillable: Annotated[F32, "a card in play cannot be killed"]
    relentless: Annotated[F32, "one cannot be discarded"]
    can_pay_off: Annotated[F32, "one can be paid off"]
    in_deck: Annotated[F32, "figures in the draw deck / 20"]
    in_discard: Annotated[F32, "in the discard pile / 20"]
    in_area: Annotated[F32, "in the area deck / 20"]
    in_next_wave: Annotated[F32, "in the next wave / 20"]
    fallen: Annotated[F32, "figures killed in the discard pile / 4"]
    coming: Annotated[ByKeyword, "such cards in the draw deck or the discard pile / 2"]


class MissionRules(Record):
    single_pass: Annotated[F32, "the deck is never reshuffled"]
    top_half: Annotated[F32, "the cards left of its top half / 20"]
    unseen: Annotated[F32, "unseen cards in the draw deck / 20"]
    retrieves_to_hand: Annotated[F32, "retrieved cards go to the hand"]
    surcharge: Annotated[F32, "what retrieving costs more / 2"]
    one_card_per_save: Annotated[F32, "a save gives one card at most"]
    blizzard: Annotated[F32, "each wave brings a blizzard"]
    biting_cold: Annotated[F32, "the cold bites"]
    chilled: Annotated[F32, "the cold has yet to be endured this turn"]
    reversed_pile: Annotated[F32, "the zombie pile is reversed"]
    companion: Annotated[F32, "a companion's wound space is free"]
    zombies_in_area: Annotated[F32, "zombies lie in the area deck"]


class Campaign(Record):
    won: Annotated[F32, "missions won / 12"]
    more_follow: Annotated[F32, "more missions follow"]
    missions_left: Annotated[F32, "how many / 12"]
    retries: Annotated[F32, "retries left / 3"]
    hardcore: Annotated[F32, "play is hardcore"]
    lost: Annotated[F32, "the mission is lost"]
    between: Annotated[F32, "it is between missions"]
    carries: Annotated[F32, "cards that the aftermath carries over / 3"]
    carries_now: Annotated[F32, "the share of those that it could carry now"]
    carries_equipment: Annotated[F32, "it wants equipment"]
    carries_facilities: Annotated[F32, "it wants facilities"]
    stashed: Annotated[F32, "stashed cards / 8"]


class Seating(Record):
    others: Annotated[F32, "other players / 2"]
    passes: Annotated[F32, "passes in a row / 2"]
    pass_ends_turn: Annotated[F32, "a pass would end the turn"]
    to_move: Annotated[F32, "this seat is to move"]


class Partner(Record):
    present: Annotated[F32, "the seat is still in the mission"]
    arm: Annotated[F32, "its arm is wounded"]
    leg: Annotated[F32, "its leg is wounded"]
    wounds_to_come: Annotated[Array[F32], ("1+", "2+", "3+"), "if its zombies attack"]
    wounds: Annotated[F32, "those wounds / 10"]
    fatal: Annotated[F32, "one of them is fatal"]
    survivable: Annotated[F32, "wounds that it could survive / 5"]
    hand: Annotated[F32, "cards in its hand / 5"]
    figures_ready: Annotated[F32, "figures that it could stop / 10"]
    in_discard: Annotated[F32, "figures in its discard pile / 20"]
    wave: Annotated[F32, "its wave / 10"]
    deck: Annotated[F32, "cards in its draw deck / 30"]
    progress: Annotated[F32, "how near its goal is"]
    met: Annotated[F32, "its goal is met"]
    chilled: Annotated[F32, "the cold has yet to bite it"]
    is_asked_about: Annotated[F32, "the open question is about it"]


class Observation(common.CommonObservation):
    hand: Annotated[ByCard, "per card: the share of its copies that are in the hand"]
    deck: Annotated[ByCard, "known to be in the draw deck"]
    discard: Annotated[ByCard, "in the discard pile"]
    area: Annotated[ByCard, "in the area deck, or dealt from it to the draw deck unseen"]
    explored: Annotated[ByCard, "scouted"]
    unprepared: Annotated[ByCard, "in play, unprepared"]
    prepared: Annotated[ByCard, "prepared"]
    ammo: Annotated[ByCard, "under a weapon"]
    destroyed: Annotated[ByCard, "destroyed"]
    rounds: Annotated[ByCard, "per card: the ammunition under it / 8"]
    used: Annotated[ByCard, "per card: the share of its copies that have had their use this turn, or been raided"]
    places: Annotated[ByCard, "per card whose place in the area deck is known: 1 - the cards on it / 64"]
    source: Annotated[ByCard, "the card that the open question comes from, one-hot"]
    enemies: Annotated[Array[ZombieInPlay], MAX_ZOMBIES, "per place in play"]  # type: ignore[assignment]
    question: Annotated[Array[F32], (*by_name(OBSERVED_QUESTIONS), "none"), "the open question, one-hot"]
    pending: Annotated[Powers, "the powers of the card that is being retrieved or prepared"]
    powers: Annotated[Array[Powers], common.Zone, "the sums of the powers of the cards there"]
    arms: ColdArms
    goal: Annotated[Array[common.Missing], MEASURES, "per measure"]
    # These say which cards.
    joint: Annotated[ByCard, "per card: 1 if it is scouted in the joint row; 0.5 if seen there, and now face down"]
    stash: Annotated[ByCard, "per card: the share of its copies that are stashed"]
    trash: Annotated[ByCard, "in the Trash Pile, and free to be taken back"]
    zombies: Annotated[Array[ByZombie], ZombieZone, "per zombie card: its copies there / 5"]
    # These describe.
    gear: Annotated[Array[Gear], GearZone, "the sums of the gear of the cards there"]
    joint_powers: Annotated[Powers, "the sum of powers in the joint row"]
    joint_deck: JointDeck
    horde: Horde
    rules: MissionRules
    campaign: Campaign
    ahead: Annotated[Array[F32], MEASURES, "per measure: a later mission of the campaign asks for it"]
    table: Seating
    partners: Annotated[Array[Partner], SEATS - 1, "from the next seat on"]
    partner_powers: Annotated[Array[Powers], PartnerZone, "the sums of powers of the next seat, and of the third"]


class GlobalState(Record):
    deck_order: Annotated[Array[Order], SEATS, "per seat and place in the draw deck, from the top: (face + 1) / 128"]
    area_order: Annotated[Array[Order], SEATS, "likewise for the area deck"]
    seen: Annotated[Array[Observation], SEATS, "each seat's observation"]


Traits = Annotated[Array[F32], tuple(traits(BLANK, [], ColdCatalog.FIGHTING))]
MoreTraits = Annotated[Array[F32], tuple(more_traits(BLANK))]


class ColdVerb(IntEnum):
    COMPANION = 26
    SCOUT_JOINT = 27
    DISCARD = 28
    GIVE = 29
    TRAVEL = 30
    LEAVE = 31
    RAID = 32
    ENDURE = 33
    PAY_OFF = 34
    CHOOSE_PLAYER = 35
    RECRUIT = 36
    EXCHANGE_OR_GIVE_UP = 37
    LOSE = 38
    CARRY_OR_TAKE_BACK = 39
    HIT_IN_DISCARD_PILE = 40
    ROUSE = 41
    DISMISS = 42


class ColdTarget(common.Target):
    discarded: Annotated[F32, "one of its figures was discarded"]
    delayed: Annotated[F32, "it is delayed"]
    kills: Annotated[F32, "this move sends it back to the zombie pile"]
    drives_off: Annotated[F32, "this move sends it to the discard pile"]
    can_finish: Annotated[F32, "the effect can finish it"]


class Origin(Record):
    expansion: Annotated[F32, "the card is the expansion's"]
    joint: Annotated[F32, "it lies in the joint row"]
    starting: Annotated[F32, "it is a starting card"]
    carriable: Annotated[F32, "the aftermath could carry it"]
    wanted_later: Annotated[F32, "a later mission wants it"]


class ZombieFacts(Record):
    level: Annotated[F32, "the zombie card's level / 4"]
    figures: Annotated[F32, "its figures / 8"]
    keywords: Annotated[Array[F32], ("ambush", "unkillable", "relentless", "savage", "revealed"), "those that it has"]
    delayed: Annotated[F32, "it arrives delayed"]


class Help(Record):
    aimed: Annotated[F32, "the move is aimed at another player"]
    could_aim: Annotated[F32, "it could be"]
    stopped: Annotated[F32, "wounds that it could spare there / 3"]
    saves_life: Annotated[F32, "that would save a life"]
    killed: Annotated[F32, "figures that it could kill or remove there / 6"]
    healed: Annotated[F32, "wounds that it could heal there / 2"]


class MoveFeatures(common.CommonFeatures):
    verb: Annotated[Array[F32], common.names_by_number(common.Verb, ColdVerb), "one-hot"]
    traits: Annotated[Traits, "of the card; for a use, of the card with that ability alone"]
    enemy: ColdTarget
    more_traits: Annotated[MoreTraits, "of the card"]
    origin: Origin
    zombie: ZombieFacts
    help: Help
