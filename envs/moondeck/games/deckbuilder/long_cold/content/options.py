"""The options of The Long Cold, and the tables that they make."""

from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import GameOptions, Sizes, choice, folded
from ...common.content.checking import require_undecided, within
from ...common.content.holding_out import require_playable_without
from ...common.content.options import ALL, ChosenScenario, Selection, by_number, listed, resolved, selection
from ...common.content.packing import hand_out_cards, lay_in
from ...common.content.tables import MISSIONS
from ...common.content.weights import write_weights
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

    players: int = Field(1, ge=1, le=SEATS, description="How many play together")
    mission: Selection = Field(FIRST_MISSION, description="Of several, one is drawn")
    campaign: str | list[str] | None = Field(None, description="Chapters to play in a row, in place of one mission")
    character: Selection = Field(ALL, description="One for each seat, in order. From more, each seat draws")
    retries: int = Field(0, ge=0, le=99, description="How often a lost mission may be tried again")
    hardcore: bool = Field(False, description="A dead character is gone, and a new one tries the mission again")
    wave_offset: int = Field(0, ge=-4, le=4, description="Added to the first wave: more is harder")
    extra_zombies: int = Field(0, ge=0, le=5, description="More zombie cards in each starting deck")
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    without: list[str] = Field([], description="Cards that are left out of the game")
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

    def routes(self, mission: Selection | None = None) -> list[list[str]]:
        """What a game may be drawn from, under these options or with this in place of their missions."""
        if self.campaign and not mission:
            return [route_of(self.campaign)]
        return [route_of(name) for name in listed(mission or self.mission, self.catalog.missions)]

    def require_playable(self, routes: list[list[str]], character: Selection) -> None:
        catalog, characters = self.catalog, listed(character, self.catalog.characters)
        if len(characters) < self.players:
            raise ValueError(
                f"{self.players} players need {self.players} different characters or more, not only "
                f"{', '.join(characters)}. Choose from: {', '.join(catalog.characters)}"
            )
        catalog.require_fit(_missions_of(routes))
        characters = list(catalog.characters) if self.hardcore else characters
        require_playable_without(catalog, self.without, _missions_of(routes), characters)
        for name in characters:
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
            "without": [*self.catalog.with_copies],
        }
        return own.get(option) or super().names_for(option)

    def names_of(self, things: str) -> list[str]:
        """A chapter is several missions, and so not one of them."""
        return list(self.catalog.missions) if things == "missions" else super().names_of(things)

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


def _weigh_missions(t: ColdTables, catalog: ColdCatalog, mission: Selection) -> None:
    numbers = {name: bit for bit, name in [*enumerate(catalog.missions), *enumerate(CHAPTERS, MISSIONS)]}
    t.missions_drawn = write_weights(t.mission_weights, by_number(mission, catalog.missions, numbers))


def _weigh_characters(t: ColdTables, options: Options, character: Selection) -> None:
    """As many names as players go to the seats in order. From more, each seat draws."""
    weights = by_number(character, options.catalog.characters)
    everyone = write_weights(t.character_weights, weights)
    for seat in range(options.players):
        t.characters_by_seat[seat] = 1 << list(weights)[seat] if len(weights) == options.players else everyone


def reweigh(t: ColdTables, options: Options, start: ChosenScenario) -> None:
    catalog, mission, character = options.catalog, None, options.character
    if start.mission is not None:
        mission = selection("mission", start.mission, [*catalog.missions, *CHAPTERS])
        if max(map(len, options.routes(mission))) > max(map(len, options.routes())):
            raise ValueError(
                "this game's step cap is for fewer missions: to play a chapter, give the option 'campaign'"
            )
        _weigh_missions(t, catalog, mission)
    if start.character is not None:
        character = selection("character", start.character, catalog.characters)
    options.require_playable(options.routes(mission), character)
    _weigh_characters(t, options, character)


def fill_tables(t: ColdTables, options: Options) -> None:
    catalog = options.catalog
    lay_in(t, pack, catalog)
    hand_out_cards(t, catalog, options.without)
    for name in options.without:
        t.held_out[catalog.faces[name]] = 1
    if options.campaign:
        t.missions_drawn = write_weights(t.mission_weights, {MISSIONS + ROUTES - 1: 1})
    else:
        _weigh_missions(t, catalog, options.mission)
    for number, route in enumerate([*CHAPTERS.values(), route_of(options.campaign or [])]):
        t.routes[number].length = len(route)
        for stage, name in enumerate(route):
            t.routes[number].missions[stage] = list(catalog.missions).index(name)
    _weigh_characters(t, options, options.character)
    t.wave_offset, t.extra_enemies = options.wave_offset, options.extra_zombies
    t.retries, t.hardcore = options.retries, options.hardcore
