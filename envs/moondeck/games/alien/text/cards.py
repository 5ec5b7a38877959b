"""Each card's text, worded from its data."""

from moondeck.authoring import handles
from ..content import catalog
from ..content.tables import Aim, Condition, Does, Side, Who, chooses_room

_WHOM = {
    Aim.SELF: "yourself",
    Aim.ALL_HERE: "each human in your room",
    Aim.ALL: "every human",
    Aim.OTHER_HERE: "another human in your room",
    Aim.ANYONE_HERE: "a human in your room",
    Aim.OTHER_ANYWHERE: "any other human",
}
_EFFECTS = {
    Does.HEAL: "Heal {whom} by {n}.",
    Does.WOUND: "Take {n} Health from {whom}.",
    Does.EXPOSE: "Deal an Exposure card to {whom}.",
    Does.SCAN: "Look at the Exposure cards of {whom}.",
    Does.DISCLOSE: "Turn up the Exposure cards of {whom}.",
    Does.PURGE: "Choose and discard an Exposure card of {whom}.",
    Does.CLEANSE: "Discard the newest Exposure card of {whom}.",
    Does.TEST: "Look at the Team card of {whom}.",
    Does.MUTUAL_TEST: "You and {whom} look at each other's Team card.",
    Does.DRAW_ITEMS: "Deal {n} Inventory card{s} to {whom}.",
    Does.DRAW_PLOTS: "Deal {n} Plot card{s} to {whom}.",
    Does.STEAL: "Take a random item from {whom}, face up; an objective card if it has one.",
    Does.STUN: "Make {whom} miss a turn.",
    Does.SHUN: "You may not talk or vote until the next round is over.",
    Does.MADDEN: "From now on, your first action of each turn is a move to a random adjacent explored room.",
    Does.FUMBLE: "Drop all your items.",
    Does.FORGET: "Discard all your Plot cards.",
    Does.HASTEN: "Gain {n} action{s}.",
    Does.TO_SHUTTLE: "Go straight to the Shuttle.",
    Does.TRAVEL: "Go to any room.",
    Does.SPAWN: "Put {n} small alien{s} in your room.",
    Does.HATCH: "A small alien appears in the Nest or, until that is explored, in a random face-down room.",
    Does.BURN: "Kill all small aliens in your room.",
    Does.BLAST: "Kill all small aliens in your room, and wound the revealed Alien by {n} if it is there.",
    Does.CULL: "Kill all small aliens.",
    Does.SACRIFICE: "Show an Explosive. The other humans in your room go to an adjacent explored room of your choice. "
    "You die Dramatically, and so do all small aliens there, which counts as one kill. The revealed Alien, if there, "
    "loses 1 Health that nothing can save.",
    Does.SURVEY: "Turn up the adjacent rooms, safely.",
    Does.CHART: "Turn up all rooms, safely.",
    Does.READY: "The shuttle is ready.",
    Does.AWARD: "Take the {card}.",
    Does.UNMASK: "The hidden Alien must reveal.",
    Does.KARMA: "Response to a human's card that targets you. That player shows its Team card. If it is a Bad Human, "
    "its card is cancelled, it dies Dramatically, a small alien appears there, and you move to an adjacent explored "
    "room.",
    Does.DODGE: "Response to an attack on you: cancel it.",
    Does.REFUSE: "Response to a card that targets you, or to a Plot card in your room that targets no character: "
    "cancel it.",
    Does.RIPOSTE: "Response to an attack on you: if you survive it, attack back.",
    Does.COUNTER: "Counter: cancel the response or counter just played against you.",
}
_PERKS = {
    "armed": "Your attacks wound by 2.",
    "sure_shot": "Your attacks never miss.",
    "culler": "You never miss a small alien.",
    "armored": "Attacks wound you by 1 at most.",
    "sealed": "Exploring brings you no Exposure.",
    "handy": "Your work needs no item.",
    "fleet": "Your first move of each turn costs no action.",
    "thorough": "You find one more card in a search.",
    "authority": "Your vote on quarantine or launching counts twice.",
    "influence": "Those whom you name as crew count as named twice.",
    "confidant": "You draw two Plot cards in a conference.",
    "relentless": "When you kill an alien in your turn, gain an action.",
    "trophy": "When you kill an alien, draw a Plot card.",
    "swift": "You have three actions a turn.",
    "regenerates": "As your turn starts, regain 1 Health, up to what revealing in this round would give.",
    "acid": "The first human to wound you dies Dramatically. Later ones lose 1 Health for each attack that wounds.",
    "last_gasp": "The first wound that would kill you leaves you with 1 Health.",
}
_CONDITIONS = {
    Condition.DARK: "In this round, characters' attacks hit one time in two.",
    Condition.NOISE: "In this round, nobody can confer.",
    Condition.POD_FAULT: "In this round, nobody can call a vote on quarantine.",
    Condition.FRENZY: "In this round, small aliens hit two times in three.",
}
_SIDES = {
    Side.HUMAN: "",
    Side.ANY: "The revealed Alien may play it too.",
    Side.GOOD: "Good Humans only.",
    Side.BAD: "Bad Humans only.",
    Side.ALIEN: "The Alien and the Infected only.",
}
_WHO = {Who.EVERYONE: "", Who.ALONE: " alone in a room", Who.CROWDED: " in a room with two or more others"}
handles(aim for aim in Aim if not chooses_room(aim))(_WHOM)
handles(does for does in Does if does not in (Does.NOTHING, Does.ATTACK, Does.GIVE, Does.IMPEACH))(_EFFECTS)
handles(condition for condition in Condition if condition != Condition.NONE)(_CONDITIONS)
handles(Side)(_SIDES)
handles(Who)(_WHO)


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def deed_words(does: Does, amount: int, whom: str, card: str | None = "") -> str:
    return _EFFECTS[does].format(whom=whom, n=amount, s="s" * (amount > 1), card=card)


def effect_words(effect: catalog.EffectEntry | None, lead: str = "", whom: str = "") -> str:
    if effect is None:
        return ""
    whom = whom or _WHOM.get(effect.aim, "")
    if effect.does == Does.STUN and effect.aim == Aim.OTHER_HERE:
        whom = "another character in your room"
    words = deed_words(effect.does, effect.amount, whom, effect.card)
    return _joined(lead, words, "Draw a Plot card." * (effect.does == Does.COUNTER and effect.amount > 0))


def _perk_words(perks: list[str]) -> str:
    return _joined(*(_PERKS[perk] for perk in perks))


def character_words(entry: catalog.CharacterEntry) -> str:
    return _joined(_perk_words(entry.perks), effect_words(entry.action, "Action, once a turn:"))


def power_words(entry: catalog.PowerEntry) -> str:
    start = "Starts revealed." if entry.starts_revealed else "Face down until it acts."
    return _joined(start, _perk_words(entry.perks), effect_words(entry.action, "Action, once a turn:"))


def item_words(entry: catalog.ItemEntry) -> str:
    words = _joined(
        _perk_words(entry.perks),
        effect_words(entry.on_reveal, "When first revealed:"),
        effect_words(entry.use, "Use:" if entry.kept else "Use and discard:"),
    )
    plain = "The Good Humans need it aboard." if entry.objective else "Some objectives and Events ask for it."
    return _joined("Objective card." * entry.objective, words or plain)


def plot_words(entry: catalog.PlotEntry) -> str:
    return _joined(effect_words(entry.effect), _SIDES[entry.side])


def penalty_words(entry: catalog.PenaltyEntry) -> str:
    return _joined(effect_words(entry.effect), "A Bad Human can cancel it." * entry.bad_may_cancel)


def room_words(entry: catalog.RoomEntry) -> str:
    return _joined(
        f"Searches: {entry.searches}{f', of {entry.finds} cards' * (entry.finds > 1)}.",
        "Exploring it always brings Exposure." * entry.hazard,
        *(effect_words(use, "Use:") for use in entry.uses),
    )


def objective_words(terms: catalog.ObjectiveTerms) -> str:
    first = f"the {terms.rooms[0]}" + f" (holding {terms.item})" * bool(terms.item)
    within = f", within {terms.rounds} rounds" * (terms.rounds != 3)
    return _joined(
        f"Work in {' and the '.join([first, *terms.rooms[1:]])}{within}.",
        effect_words(terms.reward, "Reward:"),
        f"Offered from round {terms.from_round}." * (terms.from_round > 1),
    )


def event_words(entry: catalog.EventEntry) -> str:
    whom = f"each human{_WHO[entry.who]}" + f" in the {entry.room}" * bool(entry.room)
    spared = f"A revealed {entry.unless} spares its holder." * bool(entry.unless)
    return _CONDITIONS.get(entry.condition) or _joined(effect_words(entry.effect, whom=whom), spared)
