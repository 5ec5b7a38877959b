"""The games as other libraries' environments, each written once for all games."""

from typing import Any, NoReturn

import gymnasium
import pettingzoo

from moondeck.games import CATALOG, load

_REFUSAL = f"{__name__}:refuse"


def register(name: str) -> None:
    """An API that does not serve the game gets the id too, or it would only say that the id does not exist."""
    entry = CATALOG[name]
    solo, several = "gymnasium" in entry.apis, "pettingzoo" in entry.apis
    # No max_episode_steps or max_cycles: they would override the option max_steps.
    gymnasium.register(
        entry.id,
        entry_point=f"{__name__}.single:GameEnv" if solo else _REFUSAL,
        vector_entry_point=f"{__name__}.time_limit:make_vector_env" if solo else _REFUSAL,
        kwargs={"game": name},
    )
    for kind, entry_point in (("aec", "aec:GameAECEnv"), ("parallel", "parallel:GameParallelEnv")):
        pettingzoo.register(kind, entry.id, f"{__name__}.{entry_point}" if several else _REFUSAL, kwargs={"game": name})


def register_all() -> None:
    for name in CATALOG:
        register(name)


def refuse(game: str, **options: Any) -> NoReturn:
    raise wrong_api(game, CATALOG[game].id, solo=load(game).num_players == 1)


def wrong_api(name: str, env_id: str, solo: bool) -> ValueError:
    if solo:
        return ValueError(f"{name} has one player, and PettingZoo is for several: use gymnasium.make({env_id!r})")
    return ValueError(
        f"{name} has several players, and Gymnasium is for one: use pettingzoo.make('aec', {env_id!r}), "
        "or moondeck_agents.single_agent(game) to play one seat"
    )
