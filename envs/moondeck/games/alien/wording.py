"""Each card's text, worded from its data."""

from moondeck.games.alien.content import (
    CharacterEntry,
    EffectEntry,
    EventEntry,
    ItemEntry,
    PenaltyEntry,
    PlotEntry,
    PowerEntry,
    RoomEntry,
    Task,
)

_WHOM = {
    "self": "yourself",
    "all_here": "each human in your room",
    "all": "every human",
    "other_here": "another human in your room",
    "anyone_here": "a human in your room",
    "other_anywhere": "any other human",
}
_EFFECTS = {
    "heal": "Heal {whom} by {n}.",
    "wound": "Take {n} Health from {whom}.",
    "expose": "Deal an Exposure card to {whom}.",
    "scan": "Look at the Exposure cards of {whom}.",
    "disclose": "Turn up the Exposure cards of {whom}.",
    "purge": "Choose and discard an Exposure card of {whom}.",
    "cleanse": "Discard the newest Exposure card of {whom}.",
    "test": "Look at the Team card of {whom}.",
    "mutual_test": "You and {whom} look at each other's Team card.",
    "draw_items": "Deal {n} Inventory card{s} to {whom}.",
    "draw_plots": "Deal {n} Plot card{s} to {whom}.",
    "steal": "Take a random item from {whom}, face up; an objective card if it has one.",
    "stun": "Cost {whom} a turn.",
    "shun": "You may not talk or vote until the next round is over.",
    "madden": "From now on, your first action of each turn is a move to a random adjacent explored room.",
    "fumble": "Drop all your items.",
    "forget": "Discard all your Plot cards.",
    "hasten": "Gain {n} action{s}.",
    "to_shuttle": "Go straight to the Shuttle.",
    "travel": "Go to any room.",
    "spawn": "Put {n} small alien{s} in your room.",
    "hatch": "A small alien appears in the Nest or, until that is explored, in a random face-down room.",
    "burn": "Kill all small aliens in your room.",
    "blast": "Kill all small aliens in your room, and wound the revealed Alien by {n} if it is there.",
    "cull": "Kill all small aliens.",
    "sacrifice": "Show an Explosive. The other humans in your room go to an adjacent explored room of your choice. "
    "You die Dramatically, and so do all small aliens there, which counts as one kill. The revealed Alien, if there, "
    "loses 1 Health that nothing can save.",
    "survey": "Turn up the adjacent rooms, safely.",
    "chart": "Turn up all rooms, safely.",
    "ready": "The shuttle is ready.",
    "award": "Take the {card}.",
    "unmask": "The hidden Alien must reveal.",
    "karma": "Response to a human's card that targets you. That player shows its Team card. If it is a Bad Human, its "
    "card is cancelled, it dies Dramatically, a small alien appears there, and you move to an adjacent explored room.",
    "dodge": "Response to an attack on you: cancel it.",
    "refuse": "Response to a card that targets you, or to a Plot card in your room that targets no character: "
    "cancel it.",
    "riposte": "Response to an attack on you: if you survive it, attack back.",
    "counter": "Counter: cancel the response or counter just played against you.",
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
    "dark": "In this round, characters' attacks hit one time in two.",
    "noise": "In this round, nobody can confer.",
    "pod_fault": "In this round, nobody can call a vote on quarantine.",
    "frenzy": "In this round, small aliens hit two times in three.",
}
_SIDES = {
    "human": "",
    "any": "The revealed Alien may play it too.",
    "good": "Good Humans only.",
    "bad": "Bad Humans only.",
    "alien": "The Alien and the Infected only.",
}


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def effect_words(effect: EffectEntry | None, lead: str = "", whom: str = "") -> str:
    if effect is None:
        return ""
    whom = whom or _WHOM.get(effect.aim, "")
    if effect.does == "stun" and effect.aim == "other_here":
        whom = "another character in your room"
    words = _EFFECTS[effect.does].format(whom=whom, n=effect.amount, s="s" * (effect.amount > 1), card=effect.card)
    return _joined(lead, words, "Draw a Plot card." * (effect.does == "counter" and effect.amount > 0))


def _perk_words(perks: list[str]) -> str:
    return _joined(*(_PERKS[perk] for perk in perks))


def character_words(entry: CharacterEntry) -> str:
    return _joined(_perk_words(entry.perks), effect_words(entry.action, "Action, once a turn:"))


def power_words(entry: PowerEntry) -> str:
    start = "Starts revealed." if entry.starts_revealed else "Face down until it acts."
    return _joined(start, _perk_words(entry.perks), effect_words(entry.action, "Action, once a turn:"))


def item_words(entry: ItemEntry) -> str:
    words = _joined(
        _perk_words(entry.perks),
        effect_words(entry.on_reveal, "When first revealed:"),
        effect_words(entry.use, "Use:" if entry.kept else "Use and discard:"),
    )
    plain = "The Good Humans need it aboard." if entry.objective else "Some objectives and Events ask for it."
    return _joined("Objective card." * entry.objective, words or plain)


def plot_words(entry: PlotEntry) -> str:
    return _joined(effect_words(entry.effect), _SIDES[entry.side])


def penalty_words(entry: PenaltyEntry) -> str:
    return _joined(effect_words(entry.effect), "A Bad Human can cancel it." * entry.bad_may_cancel)


def room_words(entry: RoomEntry) -> str:
    return _joined(
        f"Searches: {entry.searches}{f', of {entry.finds} cards' * (entry.finds > 1)}.",
        "Exploring it always brings Exposure." * entry.hazard,
        *(effect_words(use, "Use:") for use in entry.uses),
    )


def task_words(task: Task) -> str:
    first = f"the {task.rooms[0]}" + f" (holding {task.item})" * bool(task.item)
    return _joined(
        f"Work in {' and the '.join([first, *task.rooms[1:]])}{f', within {task.rounds} rounds' * (task.rounds != 3)}.",
        effect_words(task.reward, "Reward:"),
        f"Offered from round {task.from_round}." * (task.from_round > 1),
    )


def event_words(entry: EventEntry) -> str:
    whom = {"everyone": "", "alone": " alone in a room", "crowded": " in a room with two or more others"}[entry.who]
    whom = f"each human{whom}" + f" in the {entry.room}" * bool(entry.room)
    spared = f"A revealed {entry.unless} spares its holder." * bool(entry.unless)
    return _CONDITIONS.get(entry.condition) or _joined(effect_words(entry.effect, whom=whom), spared)
