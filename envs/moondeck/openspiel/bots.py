"""An OpenSpiel bot as an agent of ours."""

import copy
import inspect
from collections.abc import Callable
from typing import Any, Self

import pyspiel

from moondeck.engine.checks import brief
from moondeck.engine.game import Game
from moondeck.engine.state import State
from moondeck.openspiel.game import SpielGame, SpielState
from moondeck.openspiel.recall import Recalled


class BotAgent:
    """An agent that lets an OpenSpiel bot choose. Like any agent, the bot sees resampled states, and so no secret.

    The others' moves may be secret too, so `inform_action` is never called. A bot that keeps a state of its own is
    given each position by `restart_at`.

    Args:
        game: From `moondeck.load`.
        make_bot: Called once for each seat, as `make_bot(spiel_game, player)`. It returns a `pyspiel.Bot`, or anything
            else with `step(state)`.
        name: For results. Default: the bot's class.

    Example:
        >>> import pyspiel
        >>> agent = moondeck.openspiel.BotAgent(game, lambda _, player: pyspiel.make_uniform_random_bot(player, 0))
        >>> agent.reset(0)
        >>> agent.act(state) in state.legal_actions(), moondeck_agents.evaluate(agent, game, episodes=2).episodes
        (True, 2)
    """

    def __init__(self, game: Game, make_bot: Callable[[Any, int], Any], name: str | None = None) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"expected a game from moondeck.load, not {brief(game)}")
        if not callable(make_bot):
            raise ValueError(
                f"make_bot must be a function (spiel_game, player) that builds a bot, not {brief(make_bot)}"
            )
        self._game, self._make_bot = SpielGame(game, game.options), make_bot
        self._bots, self._memories = dict[int, Any](), dict[int, Recalled]()
        self._restarts = True
        self.name = name or type(self._bot(0)).__name__

    def __deepcopy__(self, memo: object) -> Self:
        """Bots from C++ cannot be copied, so a copy builds its own."""
        other = copy.copy(self)
        other._bots, other._memories = {}, {}
        return other

    def reset(self, player: int) -> None:
        """Start a game in the seat `player`."""
        self._memories.pop(player, None)
        if restart := getattr(self._bot(player), "restart", None):
            restart()

    def act(self, state: State) -> int:
        """The bot's move for the seat to move in `state`."""
        self._game.game.engine.require_same_rules(state.engine, "the state")
        seat, bot = state.player, self._bot(state.player)
        shown = state if state.seed is None and not state.history else state.resample(seat, len(state.history))
        memory = self._memories.get(seat)
        if memory is None or memory.state._core.steps > state._core.steps:
            memory = Recalled(shown)
        position = SpielState(self._game, memory.seen_by(seat, shown.clone()))
        action = int(self._step(bot, position))
        self._memories[seat] = memory.seen_by(seat, shown.clone())
        self._memories[seat].apply(action)
        return action

    def _bot(self, seat: int) -> Any:
        if seat not in self._bots:
            if not callable(getattr(bot := self._make_bot(self._game, seat), "step", None)):
                raise ValueError(f"make_bot must return a bot, which has step(state), not {brief(bot)}")
            if isinstance(bot, pyspiel.ISMCTSBot):
                raise ValueError(
                    "pyspiel.ISMCTSBot cannot resample a game that is written in Python: use the ISMCTSBot of "
                    "open_spiel.python.algorithms.ismcts"
                )
            self._bots[seat] = bot
        return self._bots[seat]

    def _step(self, bot: Any, position: SpielState) -> Any:
        """A bot from Python says by its class whether it has `restart_at`, and one from C++ only by an error."""
        if not type(bot).__module__.startswith("pyspiel"):
            if inspect.isfunction(getattr(type(bot), "restart_at", None)):
                bot.restart_at(position)
            return bot.step(position)
        try:
            if self._restarts:
                bot.restart_at(position)
        except pyspiel.SpielError:
            self._restarts = False
        return pyspiel.Bot.step(bot, position)  # MCTSBot's own drops the interpreter's lock, and crashes Python games
