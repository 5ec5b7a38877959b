"""The rules in words, with the missions, characters and cards that the options put in play."""

from ...common.content.options import listed
from ...common.content.sizes import LAST_WAVE
from ...common.text.cards import prepare_text
from ..content.options import Options
from .cards import card_text, goal_text, special_rules

_RULES = f"""\
Assault on Luna is a solo deck-building game. You win if the mission's goal is met at the end of a turn. You lose on \
a third wound, or when the wave would pass {LAST_WAVE}.

Each turn you draw 5 cards. Enemies among them enter play. If the draw deck runs short, the wave goes up by 1, that \
many enemies join the discard pile, weakest first, and it is shuffled to finish the draw. If there are too few \
enemies left for that, you first destroy 2 player cards of the discard pile.

Then take actions, in any order and number. `play` a maneuver for its effect, or any other card into play, \
unprepared. `explore`: pay 1 card to turn up the area deck's top card; an enemy found there enters play, and the \
next card is taken. `retrieve` an explored card for its cost: a maneuver goes to the discard pile, and any other \
into play, unprepared. `prepare` a card for its cost. `use` a prepared card. `let` an enemy attack: it takes 1 \
lethal damage, and you a wound. `suppress`: spend suppression equal to the level of an enemy in the discard pile to \
send it back to the Dark Legion pile. To pay a card is to discard it from your hand. Once every enemy in play has \
attacked, `pass` ends the turn, discarding your hand and your suppression.

An enemy with lethal damage equal to its level is killed, and goes back to the Dark Legion pile. One with that much \
damage of which some is bashing goes to your discard pile. Damage lasts from turn to turn, and may be divided among \
enemies. Every number on a card means "up to", and no card may be used for no effect. Where an effect may stop, or a \
reaction be declined, `pass` does that.

A wounded leg rules out Fallback. You may have 2 prepared weapons, or 1 with a wounded arm, and must destroy any \
over that. You may have 1 prepared vehicle. Ammunition is cards from your hand, put under a weapon and discarded \
when spent. A saved card is discarded, and each reward is either 1 counted as saved, or the area deck's top card \
retrieved for free."""


def rules_text(options: Options) -> str:
    catalog, missions, characters, cards = options.catalog, ["Missions:"], ["Characters:"], ["Cards:"]
    for name, mission in catalog.missions.items():
        if name in listed(options.mission, catalog.missions):
            start = f"Starts on wave {max(mission.wave + options.wave_offset, 0)}."
            missions.append(f"{name}: {goal_text(catalog, mission)}. {start} {special_rules(catalog, mission)}".strip())
    if options.extra_heretics:
        missions.append(f"The deck starts with {options.extra_heretics} more from the top of the Dark Legion pile.")
    if options.removed_heretics:
        missions.append(f"Of the level 1 enemies left after set-up, {options.removed_heretics} leave the game.")
    for name, character in catalog.characters.items():
        if name in listed(options.character, catalog.characters):
            deck = ", ".join(map(catalog.card, character.deck))
            characters.append(f"{name}: {catalog.card(character.in_play)} in play, and a deck of {deck}.")
    for name, card in catalog.cards.items():
        prepare = f", prepare {text}" if (text := prepare_text(catalog, card)) else ""
        cards.append(f"{name} ({card.type}, x{card.copies}, retrieve {card.retrieve}{prepare}): {card_text(card)}")
    cards += [f"{name} (enemy, x{enemy.copies}): level {enemy.level}." for name, enemy in catalog.enemies.items()]
    cap = f"The game is stopped after {options.max_steps:,} moves."
    return "\n\n".join([_RULES, *map("\n".join, (missions, characters, cards)), cap])
