"""One seat's game as a chat. Messages are only ever added, unless a budget has the history shortened."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from moondeck import Game, Spoken, State
from moondeck.authoring import whole_number
from moondeck_agents.agents.language import prompts
from moondeck_agents.agents.language.changes import changes
from moondeck_agents.agents.language.replies import chosen, parts_of, without_thoughts
from moondeck_agents.engine import MAX_MESSAGE, flag, interleaved, on_one_line, quoted

Messages = list[dict[str, str]]  # each has a role and its content
MAX_RETRIES, MAX_BUDGET = 100, 10**9
LEAST_ROOM = 3000  # characters of a budget that the rules must leave free
WHOLE_VIEW = 0.75  # changes that make up this share of a view are sent as the view itself


class Style(NamedTuple):
    """What all the conversations of one agent share."""

    system: str
    budget: int | None
    retries: int
    talk: bool

    @classmethod
    def of(cls, game: Game, budget: int | None, retries: int, talk: bool) -> "Style":
        if not isinstance(game, Game):
            raise ValueError(f"expected a game from moondeck.load, not {type(game).__name__}")
        talk = flag("talk", talk) and game.engine.spec.listeners is not None
        system = prompts.system_prompt(game, talk)
        if budget is not None:
            what = f"budget, which counts characters, of which the rules take {len(system):,},"
            budget = whole_number(what, budget, len(system) + LEAST_ROOM, MAX_BUDGET)
        return cls(system, budget, whole_number("retries", retries, 0, MAX_RETRIES), talk)

    def has_a_say(self, state: State) -> bool:
        """A forced move is asked too if it can carry a message. Else only those with a choice would ever answer."""
        legal = state.legal_actions()
        return len(legal) > 1 or bool(self.talk and state.listeners(legal[0]))


class Conversation:
    """It reads nothing but what its seat may know. `counts` gets the entries of a usage that concern replies."""

    def __init__(self, style: Style, seat: int) -> None:
        self.style, self.seat, self.counts = style, seat, Counter[str]()
        self._messages = [("system", style.system)]
        self._log, self._view, self._menu, self._steps = list[str](), "", list[str](), -1
        self._notes, self._notices, self._refused = list[str](), list[str](), 0
        self._added, self._is_new = len(style.system), True

    @property
    def is_exhausted(self) -> bool:
        """No retry is left for this decision."""
        return self._refused > self.style.retries

    def messages(self) -> Messages:
        return [{"role": role, "content": content} for role, content in self._messages]

    def newly_added(self) -> int:
        """The characters that no earlier request began with, since this was last called."""
        added, self._added, self._is_new = self._added, 0, False
        return added

    def leads_to(self, state: State) -> bool:
        """Whether the state is a later one of the game that has been told so far."""
        return state._core.steps > self._steps and self._witnessed(state)[: len(self._log)] == self._log

    def tell(self, state: State, ending: str = "") -> None:
        """Add the prompt for this seat's decision, or the last news of a game. `ending` is one that its rules lack."""
        log, view = self._witnessed(state), state.engine.spec.text(state._s, state._narrator, self.seat)
        news, changed = log[len(self._log) :], changes(self._view, view)
        if len("\n".join(changed)) < WHOLE_VIEW * len(view):
            shown = ["Changes to your view:", *changed] if changed else ["Your view is unchanged."]
        else:
            shown = ["Your view:", view]
        self._log, self._view, self._steps, self._refused = log, view, state._core.steps, 0
        self._menu = [ending or prompts.OVER] if ending or state.is_terminal else prompts.menu(state, self.style.talk)
        self._prompt([self._notices, ["Events:", *news] * bool(news), shown, self._menu])

    def read(self, state: State, reply: str, cut_off: bool = False) -> int | None:
        """The move that a reply makes. If it makes none, the request to try again is added, while a retry is left."""
        text, legal = without_thoughts(reply), state.legal_actions()
        self._add("assistant", text or "(empty)")
        # The last line of a reply that was cut off may be the start of another move's name.
        answers, message, notes = parts_of(text.rpartition("\n")[0] if cut_off else text)
        index = 0 if len(legal) == 1 else chosen(answers, [state.action_name(action) for action in legal])
        self._notes += [note for note in map(on_one_line, notes) if note not in self._notes]
        if index is None:
            return self._refuse(prompts.CUT_OFF if cut_off else prompts.NO_MOVE)
        action, message = legal[index], on_one_line(message) if self.style.talk else ""
        if message and not state.listeners(action):
            self._notices.append(prompts.UNHEARD)
        elif len(message) > MAX_MESSAGE and self._refused < self.style.retries:
            return self._refuse(prompts.TOO_LONG)
        elif len(message) > MAX_MESSAGE:
            self._notices.append(prompts.TOO_LONG)
        elif message:
            action = Spoken(action, message)
        self.counts.update(understood=1, messages_said=int(isinstance(action, Spoken)))
        return action

    def moved_at_random(self, name: str) -> None:
        self._notices.append(prompts.AT_RANDOM.format(name))

    def _refuse(self, reason: str) -> int | None:
        self._refused += 1
        self.counts.update(["illegal_replies", "not_understood" if self.is_exhausted else "retries"])
        if not self.is_exhausted:
            self._notices.append(f"{reason} {prompts.AGAIN}")
            self._prompt([self._notices])
        return None

    def _witnessed(self, state: State) -> list[str]:
        messages = state.messages(self.seat) if self.style.talk else []
        return list(map(str, interleaved(state.events(self.seat), messages)))

    def _add(self, role: str, content: str) -> None:
        self._messages.append((role, content))
        self._added += len(content)

    def _prompt(self, sections: Sequence[Sequence[str]]) -> None:
        prompt, budget = _joined(sections), self.style.budget
        if budget and sum(len(content) for _, content in self._messages) + len(prompt) > budget:
            prompt = self._start_again(budget)
        self._add("user", prompt)
        self._notices = []

    def _start_again(self, budget: int) -> str:
        """From the newest notes and events that fit in half of the room, so that the next cut is a while away."""

        def prompt(notes: Sequence[str], events: Sequence[str]) -> str:
            counts = {"all_events": len(self._log), "all_notes": len(self._notes)}
            counts |= {"events": len(self._log) - len(events), "notes": len(self._notes) - len(notes)}
            past = [["Your notes:", *notes] * bool(notes), ["Events:", *events] * bool(events)]
            head = [prompts.SHORTENED.format(budget=budget, **counts), *self._notices]
            return _joined([head, *past, ["Your view:", self._view], self._menu])

        if (room := budget - len(self.style.system) - len(prompt([], [])) - 40) < 0:  # 40 for the two headings
            raise ValueError(
                f"the budget of {budget:,} characters cannot hold the rules and this one view: raise it by {-room:,} "
                "at the least"
            )
        notes = _newest(list(map(quoted, self._notes)), room // 2)
        events = _newest(self._log, max(room // 2 - sum(map(len, notes)), room // 4))
        del self._messages[1:]
        self._added = len(self.style.system) * self._is_new
        self.counts["shortened"] += 1
        return prompt(notes, events)


def _joined(sections: Sequence[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _newest(lines: Sequence[str], room: int) -> Sequence[str]:
    first = len(lines)
    while first and (room := room - len(lines[first - 1]) - 1) >= 0:
        first -= 1
    return lines[first:]
