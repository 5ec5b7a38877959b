"""This game's entries, and the checks that they fit each other."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from moondeck.authoring import choice
from ...common.content.catalog import Catalog
from ...common.content.checking import check_goal, usable, within
from ...common.content.holding_out import with_effect
from ...common.content.profiles import Fighting
from . import entries, tables
from .entries import SERVING, ColdCard, ColdCharacterEntry, ColdMissionEntry, ZombieEntry

CHAPTERS = {name: [f"{name}-{letter}" for letter in "abcd"] for name in ("airstrike", "journey", "long-cold")}


@dataclass(frozen=True, eq=False)
class ColdCatalog(Catalog):
    DATA = Path(__file__).parent / "data"
    MODELS = (ColdCard, ZombieEntry, ColdCharacterEntry, ColdMissionEntry)
    CARD_FACES, ENEMY_FACES = tables.CARD_FACES, tables.ZOMBIE_FACES
    MAX_SLOTS, MAX_ENEMIES = tables.FIRST_JOINT, tables.MAX_ZOMBIES
    CURED = "Cured Survivor"
    SELECTORS = entries.SELECTORS
    FIGHTING = Fighting(
        killing=("kills", "lethal", "remove"),
        driving_off=("discards", "bashing"),
        thinning=("kills in a discard pile", "kill_discarded", "remove_discarded"),
    )

    cards: Mapping[str, ColdCard]
    enemies: Mapping[str, ZombieEntry]
    characters: Mapping[str, ColdCharacterEntry]
    missions: Mapping[str, ColdMissionEntry]
    _winnable: set[tuple[str, str]] = field(default_factory=set)  # each a mission and a character, once checked

    @cached_property
    def entries(self) -> dict[str, ColdCard | ZombieEntry]:
        return {**self.cards, **self.enemies}

    @cached_property
    def slots(self) -> list[str]:
        """The expansion's cards have none of their own."""
        return [name for name, entry in self.entries.items() if not entry.expansion for _ in range(entry.copies)]

    def newcomers(self, character: str) -> list[str]:
        """Its starting cards that are the expansion's."""
        entry = self.characters[character]
        return [name for name in map(self.card, [entry.in_play, *entry.deck]) if self.cards[name].expansion]

    def kit(self, character: str) -> list[str]:
        kit = list(self.slots)
        for old, new in zip(self.characters[character].replaces, self.newcomers(character), strict=True):
            kit[kit.index(self.card(old))] = new
        return kit

    def mission(self, given: str) -> str:
        return choice("mission", given, self.missions)

    def check(self) -> None:
        if self.cards[self.CURED].expansion:
            raise ValueError(f"card {self.CURED!r} is what a cured enemy becomes: it cannot be the expansion's")
        for name in self.characters:
            with within(f"character {name!r}"):
                self._check_character(name)
        starting = Counter(card for name in self.characters for card in self.newcomers(name))
        for card, wanted in starting.items():
            if wanted > (copies := self.cards[card].copies):
                raise ValueError(f"the characters start with {wanted} of {card!r}, and that card has copies = {copies}")

    def check_mission(self, name: str) -> None:
        if name.casefold() in CHAPTERS:
            raise ValueError("that is a chapter's name. Choose another")
        self._check_references(self.missions[name])
        self.require_winnable(self.missions[name], self.slots)

    def _check_character(self, name: str) -> None:
        character, new = self.characters[name], self.newcomers(name)
        with within("key 'replaces'"):
            old = [self.card(each) for each in character.replaces]
        if len(old) != len(new):
            raise ValueError(
                f"key 'replaces' must name a base card for each of {len(new)} expansion cards, not {len(old)}"
            )
        for card, wanted in Counter([*old, *map(self.card, [character.in_play, *character.deck])]).items():
            if card in old and wanted > (copies := self.slots.count(card)):
                raise ValueError(f"it starts with or replaces {wanted} of {card!r}, and the base game has {copies}")

    def _check_references(self, mission: ColdMissionEntry) -> None:
        for key in ("follows", "stash_from"):
            with within(f"key {key!r}"):
                source = getattr(mission, key) and self.missions[self.mission(getattr(mission, key))]
                if source and not (source.carries if key == "follows" else source.goal.stashed):
                    raise ValueError(f"{getattr(mission, key)!r} leaves nothing for a later mission")
        for enemy in mission.turned.values():
            if self.enemies[choice("enemy", enemy, self.enemies)].expansion:
                raise ValueError(f"key 'turned' names {enemy!r}, which is the expansion's")

    def require_winnable_by(self, mission: str, character: str) -> None:
        """Only a character that replaces cards can lack one that `check` found."""
        if self.characters[character].replaces and (mission, character) not in self._winnable:
            self.require_winnable(self.missions[mission], self.kit(character))
            self._winnable.add((mission, character))

    def require_winnable(self, mission: ColdMissionEntry, cards: list[str]) -> None:
        """With these cards. The expansion's pool may never offer the ones that it has, so they do not count."""
        for key in ("explored", "prepared", "placed", "turned"):
            for given in getattr(mission, key):
                if not set(self.selected([given])) & set(cards):
                    raise ValueError(f"key {key!r} needs {given!r}, which is out of the game")
        at_hand = usable(self, mission, cards)
        with within("key 'goal'"):
            check_goal(self, mission, at_hand)
            for key, (wanted, suitable) in self._needs(mission).items():
                if (found := sum(name in suitable for name in at_hand)) < wanted:
                    base = [name for name in suitable if not self.cards[name].expansion and name != self.CURED]
                    lacking = ", ".join(name for name in base if name not in at_hand) or "none"
                    raise ValueError(f"it needs {wanted} or more {key}, and has {found}. Out of the game: {lacking}")

    def own_needs(self, mission: ColdMissionEntry, character: str, at_hand: list[str]) -> dict[str, tuple[int, int]]:
        """The starting deck's cards cannot be stashed."""
        goal, deck = mission.goal, Counter(map(self.card, self.characters[character].deck))

        def among(cards: Counter[str], *types: str) -> int:
            return sum(cards[name] for name in self.selected(types))

        return {
            "cards that stash": (int(bool(goal.stashed)), with_effect(map(self.cards.__getitem__, at_hand), "save")),
            "cards to stash": (goal.stashed, among(Counter(at_hand) - deck, *SERVING["stashed"])),
            "vehicles": (int(bool(goal.travels or goal.left)), among(Counter(at_hand), "vehicle")),
            "facilities": (goal.raided, among(Counter(at_hand), "facility")),
        }

    def _needs(self, mission: ColdMissionEntry) -> dict[str, tuple[int, list[str]]]:
        """Each sort of card that the goal cannot do without: how many, and their names."""
        goal, cards = mission.goal, self.cards

        def having(effect: str) -> list[str]:
            return [name for name, card in cards.items() if any(each.effect == effect for each in card.abilities)]

        return {
            "cards that save": (bool(goal.saved or goal.rescued or goal.stashed), having("save")),
            "cards to be saved": (bool(goal.saved), [name for name, card in cards.items() if card.saves]),
            "cards that cure": (bool(goal.cured), having("cure")),
            "medical cards": (bool(goal.medical_uses), self.selected(["medical"])),
            "cards to stash": (goal.stashed, self.selected(SERVING["stashed"])),
            "vehicles": (bool(goal.travels or goal.left), self.selected(["vehicle"])),
            "facilities": (goal.raided, self.selected(["facility"])),
        }
