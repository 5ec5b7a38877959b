"""The options of The Long Cold, and the tables that they make."""

from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import GameOptions, Sizes, choice, folded
from ...common.content.checking import require_undecided, within
from ...common.content.options import ALL, ChosenScenario, listed, resolved, selection
from ...common.content.packing import lay_in
from ...common.content.tables import MISSIONS
from .catalog import CHAPTERS, ColdCatalog
from .packing import pack
from .tables import JOINT_CARDS, MAX_ROUTE, MAX_ZOMBIES, ROUTES, SEATS, ColdTables

FIRST_MISSION = "airstrike-a"
STEPS_PER_MISSION, PATIENCE = 3000, 200  # for each player
_WORDS = 10  # actions that are about no card


def _campaign(given: Any, catalog: ColdCatalog) -> str | list[str]:
    """The option `campaign`, checked. A mission may come more than once."""
    if isinstance(given, str) and "," not in given:
        return choice("campaign", given, [*CHAPTERS, ALL, *catalog.missions])
    parts = [part for part in given.split(",") if part.strip()] if isinstance(given, str) else given
    if not isinstance(parts, list | tuple | np.ndarray):
        return choice("campaign", given, [*CHAPTERS, ALL])
    if not 0 < len(parts) <= MAX_ROUTE:
        raise ValueError(f"a campaign has from 1 to {MAX_ROUTE} missions, not {len(parts)}")
    chosen = [choice("mission or chapter", part, [*CHAPTERS, *catalog.missions]) for part in parts]
    if len(route := route_of(chosen)) > MAX_ROUTE:
        raise ValueError(f"a campaign has from 1 to {MAX_ROUTE} missions, not {len(route)}")
    return chosen


def route_of(campaign: str | list[str]) -> list[str]:
    return [mission for part in listed(campaign, CHAPTERS) for mission in CHAPTERS.get(part, [part])]


def _missions_of(routes: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(mission for route in routes for mission in route))


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("mission", "character", "campaign")

    players: int = Field(1, ge=1, le=SEATS)
    mission: str | list[str] = FIRST_MISSION
    campaign: str | list[str] | None = None
    character: str | list[str] = ALL
    retries: int = Field(0, ge=0, le=99)
    hardcore: bool = False
    wave_offset: int = Field(0, ge=-4, le=4)
    extra_zombies: int = Field(0, ge=0, le=5)
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    _catalog: ColdCatalog = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _resolved(cls, given: dict[str, Any], check: ModelWrapValidatorHandler[Self]) -> Self:
        values, catalog = resolved(ColdCatalog, given, CHAPTERS)
        campaign = given.get("campaign")
        absent = campaign is None or (isinstance(campaign, str) and folded(campaign) == "none")
        values["campaign"] = None if absent else _campaign(campaign, catalog)
        options = check(values)
        options._catalog = catalog
        if options.campaign and options.mission != FIRST_MISSION:
            raise ValueError(
                f"a campaign chooses its own missions: with option 'campaign', leave 'mission' at {FIRST_MISSION!r}"
            )
        options.require_playable(options.routes(), options.character)
        return options

    @property
    def catalog(self) -> ColdCatalog:
        return self._catalog

    def routes(self, mission: str | list[str] | None = None) -> list[list[str]]:
        """What a game may be drawn from, under these options or with this in place of their missions."""
        if self.campaign and not mission:
            return [route_of(self.campaign)]
        return [route_of(name) for name in listed(mission or self.mission, self.catalog.missions)]

    def require_playable(self, routes: list[list[str]], character: str | list[str]) -> None:
        catalog, characters = self.catalog, listed(character, self.catalog.characters)
        if len(characters) < self.players:
            raise ValueError(
                f"{self.players} players need {self.players} different characters or more, not only "
                f"{', '.join(characters)}. Choose from: {', '.join(catalog.characters)}"
            )
        catalog.require_fit(_missions_of(routes))
        for name in catalog.characters if self.hardcore else characters:
            for mission in _missions_of(routes):
                with within(f"mission {mission!r}, played by {name}"):
                    catalog.require_winnable_by(mission, name)

    def require_undecided(self, start: ChosenScenario | None) -> None:
        catalog = self.catalog
        if start is None or start.mission is not None:
            chosen = None if start is None else selection("mission", start.mission, [*catalog.missions, *CHAPTERS])
            require_undecided(catalog, _missions_of(self.routes(chosen)), catalog.characters, self.wave_offset)

    def names_for(self, option: str) -> list[str]:
        own = {
            "mission": [ALL, *self.catalog.missions, *CHAPTERS],
            "campaign": [*CHAPTERS, ALL],
            "character": [ALL, *self.catalog.characters],
        }
        return own.get(option) or super().names_for(option)

    def sizes(self) -> Sizes:
        # Each card is in one place, and offers one action there, or one per use. A zombie card offers two at most.
        catalog, attempts = self.catalog, max(map(len, self.routes())) * (self.retries + 1)
        attempts += len(catalog.characters) - self.players if self.hardcore and not self.retries else 0
        cards = sum(name in catalog.cards for name in catalog.slots) + JOINT_CARDS
        uses = sum(max(sum(each.when == "used" for each in card.abilities) - 1, 0) for card in catalog.cards.values())
        bribes = min(sum(enemy.copies for enemy in catalog.enemies.values() if enemy.bribe), MAX_ZOMBIES)
        return Sizes(
            players=self.players,
            max_legal_actions=cards + uses + MAX_ZOMBIES + bribes + _WORDS,
            max_steps=STEPS_PER_MISSION * self.players * attempts,
            patience=PATIENCE * self.players,
        )


def missions_drawn(catalog: ColdCatalog, mission: str | list[str]) -> int:
    numbers = {name: bit for bit, name in [*enumerate(catalog.missions), *enumerate(CHAPTERS, MISSIONS)]}
    return sum(1 << numbers[name] for name in listed(mission, catalog.missions))


def characters_by_seat(options: Options, character: str | list[str]) -> list[int]:
    """As many names as players go to the seats in order. From more, each seat draws."""
    known = list(options.catalog.characters)
    bits = [1 << known.index(name) for name in listed(character, known)]
    return bits if len(bits) == options.players else [sum(bits)] * options.players


def fill_tables(t: ColdTables, options: Options) -> None:
    catalog = options.catalog
    lay_in(t, pack, catalog)
    t.missions_drawn = 1 << MISSIONS + ROUTES - 1 if options.campaign else missions_drawn(catalog, options.mission)
    for number, route in enumerate([*CHAPTERS.values(), route_of(options.campaign or [])]):
        t.routes[number].length = len(route)
        for stage, name in enumerate(route):
            t.routes[number].missions[stage] = list(catalog.missions).index(name)
    for seat, characters in enumerate(characters_by_seat(options, options.character)):
        t.characters_by_seat[seat] = characters
    t.wave_offset, t.extra_enemies = options.wave_offset, options.extra_zombies
    t.retries, t.hardcore = options.retries, options.hardcore
