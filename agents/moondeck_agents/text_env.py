"""A game as text, for training language models."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from moondeck import Game, State
from moondeck.authoring import NOBODY, brief
from moondeck_agents.agents.language.conversation import Conversation, Messages, Style
from moondeck_agents.agents.language.prompts import FORFEITED
from moondeck_agents.agents.language.usage import Reply
from moondeck_agents.agents.loading import Opponents, lineup_for
from moondeck_agents.engine import checked_seed, episode_seed, forfeit, lone_forfeit
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.lineup import MAX_DEALS
from moondeck_agents.match.players import Player
from moondeck_agents.match.referee import Referee


class TextEnv:
    """Prompts in, replies out, with Gymnasium's `reset` and `step`. The prompts are those of `LanguageModelAgent`.

    An observation is the whole conversation of the seat to move, as chat messages. A reply that names no legal move is
    asked for again. After the last retry that seat forfeits, and gets the worst that a game can pay.

    Args:
        game: From `moondeck.load`. With `reward="shaped"` progress is paid as it is made, and else only the result.
        opponents: As in `evaluate`. None gives you every seat, and a None in a dict those of a role or one seat.
        role, team: As in `evaluate`: your seat has this role, and you have all the others of its role too.
        budget, retries, talk: As in `LanguageModelAgent`.
        illegal_penalty: Taken from the reward for each reply that is refused.

    Attributes:
        several: Whether you may have several seats. A reward is then a dict by seat, and else a float.
        returns: Each of your seats' sum of rewards in this game.
        state: The game itself, hidden parts too.

    Example:
        >>> env = moondeck_agents.TextEnv(game)
        >>> messages, info = env.reset(seed=1)
        >>> [each["role"] for each in messages], info["player"]
        (['system', 'user'], 0)
        >>> messages, reward, terminated, truncated, info = env.step("Move: " + info["legal_moves"][0])
        >>> messages == env.messages(0), info["illegal_reply"], env.returns
        (True, False, {0: 0.0})
    """

    def __init__(
        self,
        game: Game,
        opponents: Opponents | None = "heuristic",
        *,
        role: str | None = None,
        team: bool = False,
        budget: int | None = None,
        retries: int = 2,
        talk: bool = True,
        illegal_penalty: float = 0.0,
    ) -> None:
        self.game, self._style = game, Style.of(game, budget, retries, talk)
        if not (isinstance(illegal_penalty, int | float) and 0 <= illegal_penalty < math.inf):
            raise ValueError(f"illegal_penalty must be a number from 0 up, not {brief(illegal_penalty)}")
        placed = game.num_players > 1 and _names_the_caller(opponents)
        if placed and (role is not None or team):
            raise ValueError("the None among the opponents says which seats are yours, so leave out role and team")
        own = {} if placed else {"own": Player("the caller", index=CALLER), "role": role, "team": team}
        self._lineup = lineup_for(game, opponents if game.num_players > 1 else {}, 0, **own)  # type: ignore[arg-type]
        self._referee, self._penalty = Referee(self._lineup.players, game.num_players), float(illegal_penalty)
        self.several, self.returns = bool(placed or team), dict[int, float]()
        self._conversations, self._unpaid = dict[int, Conversation](), dict[int, float]()
        self._first_seed, self._games, self._is_running = checked_seed(None), 0, False

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Messages, dict[str, Any]]:
        """Deal a game in which you get a move. Returns the first conversation and an info.

        Args:
            seed: The same one gives the same game, seats and opponents. Without it, the series goes on.
            options: Choices for this game alone, as `game.new_state` takes them.
        """
        self._is_running = False
        if seed is not None:
            self._first_seed, self._games = checked_seed(seed), 0
            self._lineup.reseed(self._first_seed)
        for _ in range(MAX_DEALS):
            if self._begin(episode_seed(self._first_seed, self._games), options or {}):
                self._is_running = True
                return self.messages(self._seat), self._info(illegal=False)
        raise self._lineup.failure()

    def step(self, reply: str | Reply) -> tuple[Messages, Any, bool, bool, dict[str, Any]]:
        """Give the `reply` of the seat to move. Returns the next conversation, reward, terminated, truncated and info.

        The info has `player`, whose conversation it is, `legal_moves` and `illegal_reply`. At the end it also has
        `won`, by seat, and `end_reason`.
        """
        if not self._is_running:
            raise ValueError("no game is running: call reset()")
        reply = Reply(reply) if isinstance(reply, str) else reply
        if not isinstance(reply, Reply):
            raise ValueError(f"step takes the model's reply as a str or a Reply, not {brief(reply)}")
        conversation, self._is_running = self._conversations[self._seat], False  # until all has gone well
        if (action := conversation.read(self.state, reply.text, reply.cut_off)) is not None:
            self.state.apply(action)
            self._collect(self.state._reward.tolist())
        else:
            self._unpaid[self._seat] -= self._penalty
            if conversation.is_exhausted:
                self._forfeit()
        if action is not None or conversation.is_exhausted:
            self._play_on()
        rewards, self._unpaid = self._unpaid, dict.fromkeys(self.returns, 0.0)
        self.returns = {seat: paid + rewards[seat] for seat, paid in self.returns.items()}
        self._is_running, truncated = not self._is_over, self.state.is_truncated
        reward = rewards if self.several else rewards[self._seat]
        return self.messages(self._seat), reward, self._is_over and not truncated, truncated, self._info(action is None)

    def messages(self, player: int) -> Messages:
        """The conversation of your seat `player`. Once the game is over, its last message tells how."""
        if player not in self._conversations:
            raise ValueError(f"seat {brief(player)} is not yours in this game: yours are {list(self._conversations)}")
        return self._conversations[player].messages()

    @property
    def _is_over(self) -> bool:
        return self.state.is_terminal or self._has_forfeited

    def _begin(self, seed: int, start: Mapping[str, Any]) -> bool:
        self.state: State = self.game.new_state(seed, **start)
        self._games, self._has_forfeited = self._games + 1, False
        [seating], [own] = self._lineup.seat(np.array([self.state.roles()]), np.array([seed]))
        if own == NOBODY or not (seats := np.flatnonzero(seating == CALLER).tolist()):
            return False
        self._referee.begin(self.state, seed, seating.tolist(), afresh=self._games == 1)
        self._conversations = {seat: Conversation(self._style, seat) for seat in seats}
        self.returns, self._unpaid, self._is_asked = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0), False
        self._play_on()
        return not self.state.is_terminal

    def _play_on(self) -> None:
        """Until one of the caller's seats has a say. A solo game asks for any first move, so no deal is skipped."""
        state = self.state
        while not self._is_over:
            if state.player not in self._conversations:
                self._referee.move(state)
            elif self._style.has_a_say(state) or (self.game.num_players == 1 and not self._is_asked):
                self._seat, self._is_asked = state.player, True
                self._conversations[self._seat].tell(state)
                return
            else:
                state.apply(state.legal_actions()[0])
            self._collect(state._reward.tolist())
        for conversation in self._conversations.values():
            conversation.tell(state, FORFEITED * self._lost_alone)

    @property
    def _lost_alone(self) -> bool:
        """A solo game has no such ending of its own."""
        return self._has_forfeited and self.game.num_players == 1

    def _forfeit(self) -> None:
        self._has_forfeited, engine, s = True, self.game.engine, self.state._s
        if self._lost_alone:
            self._collect([lone_forfeit(engine, s)])
        else:
            self._collect(forfeit(engine, s))
            self.state._moves.count = 0

    def _collect(self, rewards: list[float]) -> None:
        self._unpaid = {seat: owed + rewards[seat] for seat, owed in self._unpaid.items()}

    def _info(self, illegal: bool) -> dict[str, Any]:
        state = self.state
        moves = [] if self._is_over else [state.action_name(action) for action in state.legal_actions()]
        info = {"player": self._seat, "legal_moves": moves, "illegal_reply": illegal}
        if self._is_over:
            info["end_reason"] = "forfeit" if self._has_forfeited else self.game.end_reasons[state.end_reason]
            info["won"] = {seat: seat in state.winners() for seat in self.returns}
        return info


def _names_the_caller(given: object) -> bool:
    if isinstance(given, Mapping):
        given = list(given.values())
    return any(map(_names_the_caller, given)) if isinstance(given, list | tuple) else given is None
