"""The rules in words, and what else a person who plays is told."""

from collections.abc import Mapping

from moondeck.authoring import Guide, Notices, Sections, one_of, sections_text
from moondeck.pictures import Chip, Chips
from ...common import guide as common
from ...common.content.options import listed
from ...common.content.tables import LAST_WAVE
from ...common.rules.events import EventKind
from ...common.rules.goals import goal_is_met
from ...common.text import held_out_text, starting_cards, that_hold
from ..content.card_sets import count_of, split_of
from ..content.options import Options
from ..rules.state import LunaState
from .view import Narrator, card_entries, card_text, goal_text, special_rules

_PROSE: dict[str, str | Mapping[str, str]] = {
    "How to win": "Assault on Luna is a solo deck-building game. You win if the mission's goal is met at the end of a "
    f"turn. You lose on a third wound, or when the wave would pass {LAST_WAVE}.",
    "Drawing": "Each turn you draw 5 cards. Enemies among them enter play. If the draw deck runs short, the wave goes "
    "up by 1, that many enemies join the discard pile, weakest first, and it is shuffled to finish the draw. If there "
    "are too few enemies left for that, you first destroy 2 player cards of the discard pile.",
    "A turn": "After drawing, take actions in any order and number. To pay a card is to discard it from your hand. "
    "Once every enemy in play has attacked, you may end the turn, which discards your hand and your suppression.",
    "Actions": {
        "play": "a maneuver for its effect, or any other card into play, unprepared.",
        "explore": "pay 1 card to turn up the area deck's top card. An enemy found there enters play, and the next "
        "card is taken.",
        "retrieve": "an explored card, for its cost. A maneuver goes to the discard pile, and any other card into "
        "play, unprepared.",
        "prepare": "a card in play, for its cost.",
        "use": "a prepared card.",
        "let an enemy attack": "it takes 1 lethal damage, and you take a wound.",
        "suppress": "spend suppression equal to the level of an enemy in the discard pile to send it back to the Dark "
        "Legion pile.",
    },
    "Enemies": "An enemy with lethal damage equal to its level is killed, and goes back to the Dark Legion pile. One "
    "with that much damage of which some is bashing goes to your discard pile. Damage lasts from turn to turn, and may "
    "be divided among enemies.",
    "Using cards": 'Every number on a card means "up to", and no card may be used for no effect. You may have 2 '
    "prepared weapons, or 1 with a wounded arm, and must destroy any over that. You may have 1 prepared vehicle. A "
    "wounded leg rules out {by_leg}. Ammunition is cards from your hand, put under a weapon and discarded when spent.",
    "Saving": "A saved card is discarded, and each reward is either 1 counted as saved, or the area deck's top card "
    "retrieved for free.",
}
_stands_out = one_of(EventKind.WOUNDED, EventKind.WAVE, EventKind.AMBUSHED, EventKind.SHORT_PILE)


def _rules(options: Options) -> Sections:
    catalog, by_leg = options.catalog, "the uses that say so" if options.catalog.standalone else "Fallback"
    sections = _PROSE | {"Using cards": str(_PROSE["Using cards"]).format(by_leg=by_leg), "This game": _set_up(options)}
    if options.card_sets is not None:
        return sections
    missions = {
        name: f"{goal_text(catalog, mission)}. Starts on wave {max(mission.wave + options.wave_offset, 0)}. "
        f"{special_rules(catalog, mission)}".strip()
        for name, mission in catalog.missions.items()
        if name in listed(options.mission, catalog.missions)
    }
    characters = {
        name: f"{starting_cards(catalog, name, options.without)}."
        for name in catalog.characters
        if name in listed(options.character, catalog.characters)
    }
    return sections | {"Missions": missions, "Characters": characters, "Cards": card_entries(catalog, options.without)}


def _set_up(options: Options) -> str:
    more, fewer, sets = options.extra_heretics, options.removed_heretics, options.card_sets
    drawn = sets and f"one of {count_of(sets):,} {split_of(sets)} sets"
    facts = {
        f"Each game has the cards, characters and missions of {drawn}.": sets,
        "A position shows its own cards, its goal and its special rules.": sets,
        f"The deck starts with {more} more from the top of the Dark Legion pile.": more,
        f"Of the level 1 enemies left after set-up, {fewer} leave the game.": fewer,
        f"The game is stopped after {options.max_steps:,} moves.": True,
    }
    return " ".join(held_out_text(options.without) + that_hold(facts))


def rules_text(options: Options) -> str:
    passing = "`pass` ends the turn. Where an effect may stop, or a reaction be declined, `pass` does that."
    return sections_text({**_rules(options), "Notation": passing})


def _notices(s: LunaState, narrator: Narrator, seat: int) -> Notices:
    t, catalog = narrator
    met: Notices = {"The goal is met: you win when this turn ends.": "good"} if goal_is_met(s, t, s.seats[0]) else {}
    return {**common.notices(s, t, catalog, seat, card_text), **met}


GUIDE = Guide(
    summary="A solo deck-builder: meet a mission's goal while ever larger waves of enemies join your deck.",
    rules=_rules,
    legend=[*common.LEGEND, (Chips((Chip("1 lethal", "gold"),)), "The damage that an enemy has taken.")],
    titles=common.mission_titles,
    pass_name=lambda s, narrator: common.pass_name(s),
    notices=_notices,
    caution=lambda s, narrator, action: common.caution(s, narrator.tables, action),
    stands_out=lambda narrator, event: _stands_out(event.kind),
)
