"""A language model as an agent."""

import random
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any, Self

from moondeck import Game, State
from moondeck.authoring import brief, whole_number
from moondeck_agents.agents.language.conversation import Conversation, Messages, Style
from moondeck_agents.agents.language.usage import Reply, Usage, counts_of, usage_of
from moondeck_agents.engine import Engine, checked_seed
from moondeck_agents.match.views import positions_of

ReplyTo = Callable[[Messages], str | Reply]
UNNAMED = "language model"
MAX_CONCURRENCY, MAX_ATTEMPTS, ATTEMPTS = 256, 100, 6


class ModelError(RuntimeError):
    """The model gave no reply. That is never a move, nor a lost game."""


class Model:
    """What an agent's copies share: the function, the limit on calls at once, and the totals."""

    def __init__(self, reply_to: ReplyTo, concurrency: int, attempts: int) -> None:
        self.reply_to, self.concurrency, self.attempts, self.counts = reply_to, concurrency, attempts, Counter[str]()
        self._calls, self._lock = threading.Semaphore(concurrency), threading.Lock()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.reply_to, self.concurrency, self.attempts)

    def reply(self, messages: Messages) -> Reply:
        empty = None
        for _ in range(self.attempts):
            with self._calls:
                given = self.reply_to([dict(each) for each in messages])  # it may change its own
            reply = Reply(given) if isinstance(given, str) else given
            if not (isinstance(reply, Reply) and isinstance(reply.text, str)):
                raise ValueError(f"reply_to must return the model's reply as a str or a Reply, not {brief(given)}")
            reply = reply._after(empty) if empty else reply
            if reply.text.strip():
                return reply._plain()
            empty = reply
        hint = ". It reached its limit on tokens, which reasoning counts toward" * bool(empty and empty.cut_off)
        raise ModelError(f"the model's reply was empty in each of {self.attempts} attempts{hint}")

    def count(self, counts: Counter[str]) -> None:
        with self._lock:
            self.counts.update(counts)


class LanguageModelAgent:
    """A language model as a player. Each of its seats has a conversation: the rules once, and then only what is new.

    A reply that names no legal move, or several, is asked for again. After the last retry a move is drawn at random,
    and counted in `not_understood`.

    Args:
        game: From `moondeck.load`.
        reply_to: Called with the chat so far, as dicts of `role` and `content`. It returns a text, or a `Reply`.
        seed: For the moves that are drawn at random.
        budget: The most characters of a request. A history that would pass it is shortened, and the model is told so.
            Default: no limit.
        retries: How often it is asked again in one decision.
        talk: Whether it hears and sends free messages, in a game that has them.
        concurrency: How many games of an evaluation are played at once, each calling `reply_to` from its own thread.
        attempts: How often a request is made while its reply is empty. After that it raises.
        name: For results, and by which a journal knows it.

    Example:
        >>> agent = moondeck_agents.LanguageModelAgent(game, lambda messages: "Note: kings matter.\\nMove: 1")
        >>> agent.reset(0)
        >>> agent.act(state) == state.legal_actions()[0], [each["role"] for each in agent.messages(0)]
        (True, ['system', 'user', 'assistant'])
        >>> agent.understood, agent.not_understood, agent.usage["illegal_replies"]
        (1, 0, 0)
    """

    def __init__(
        self,
        game: Game,
        reply_to: ReplyTo,
        seed: int | None = 0,
        *,
        budget: int | None = None,
        retries: int = 2,
        talk: bool = True,
        concurrency: int = 1,
        attempts: int = ATTEMPTS,
        name: str = UNNAMED,
    ) -> None:
        self._style, self._seed = Style.of(game, budget, retries, talk), checked_seed(seed)
        if not callable(reply_to):
            raise ValueError(f"reply_to must be a function from chat messages to a reply, not {brief(reply_to)}")
        concurrency = whole_number("concurrency", concurrency, 1, MAX_CONCURRENCY)
        self._model = Model(reply_to, concurrency, whole_number("attempts", attempts, 1, MAX_ATTEMPTS))
        self.game, self.name, self._conversations = game, name, dict[int, Conversation]()
        self._told_of = game.engine
        # An evaluation sets these two for each game: where replies are kept, and that game's own counts.
        self._journal: Callable[[Messages, Callable[[], Reply]], tuple[Reply, bool]] | None = None
        self._counts = Counter[str]()

    @property
    def usage(self) -> Usage:
        """Counts of its replies, retries, characters and tokens, over all seats and games so far."""
        return usage_of(self._model.counts)

    @property
    def understood(self) -> int:
        """How many moves were the model's own."""
        return self._model.counts["understood"]

    @property
    def not_understood(self) -> int:
        """How many were drawn at random, since no reply named one."""
        return self._model.counts["not_understood"]

    def messages(self, player: int) -> Messages:
        """The conversation of the seat `player` in its latest game."""
        return self._conversations[player].messages() if player in self._conversations else []

    def reset(self, player: int) -> None:
        """Forget the conversation of the seat `player`. A state of another game does so too."""
        self._conversations.pop(player, None)

    def act(self, state: State) -> int:
        """The model's move for the seat to move in `state`. With a message, it is a `moondeck.Spoken`."""
        self._follow(positions_of(state).engine)
        seat, legal = state.player, state.legal_actions()
        if not self._style.has_a_say(state):
            return legal[0]
        conversation = self._conversations.pop(seat, None)  # after an error it starts again, with all the events
        if not (conversation and conversation.style == self._style and conversation.leads_to(state)):
            conversation = Conversation(self._style, seat)
        try:
            action = self._decided(conversation, state)
        finally:
            self._model.count(conversation.counts)
            self._counts.update(conversation.counts)
            conversation.counts.clear()
        self._conversations[seat] = conversation
        return action

    def _follow(self, engine: Engine) -> None:
        """The rules' text lists the missions and the step cap, which a protocol, say, may have changed."""
        if engine is not self._told_of:
            self.game.engine.require_same_rules(engine, "the state")
            game = Game(engine, self.game.id, self.game.adapter_options.model_copy(update={"fields": None}))
            self._style, self._told_of = Style.of(game, *self._style[1:]), engine

    def _decided(self, conversation: Conversation, state: State) -> int:
        conversation.tell(state)
        while not conversation.is_exhausted:
            reply = self._reply(conversation)
            if (action := conversation.read(state, reply.text, reply.cut_off)) is not None:
                return action
        # Drawn by what the seat has seen, so that no game depends on which were played before it or beside it.
        chance = random.Random(f"{self._seed} {state._core.steps} {conversation.messages()[1:]}")
        action = chance.choice(state.legal_actions())
        conversation.moved_at_random(state.action_name(action))
        return action

    def _reply(self, conversation: Conversation) -> Reply:
        messages, model = conversation.messages(), self._model
        if self._journal:
            reply, resumed = self._journal(messages, lambda: model.reply(messages))
        else:
            reply, resumed = model.reply(messages), False
        sent = sum(len(each["content"]) for each in messages)
        conversation.counts.update(counts_of(reply))
        conversation.counts.update(
            resumed_replies=int(resumed), input_characters=sent, new_characters=conversation.newly_added()
        )
        return reply
