"""Playing in the terminal."""

import shutil
from collections.abc import Callable
from pathlib import Path

from moondeck.authoring import brief, folded
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.play.wording import move_label
from moondeck_agents.engine import checked_message, claim_output, write_atomically

HELP = "Type a move's number or name, or: hint, undo, look, log, rules, give up, save FILE, new, quit."
TALK = "To add a message to your move, first type: say TEXT"


class Terminal:
    def __init__(self, session: Session, deal: Callable[[], Session], advisor: Advisor) -> None:
        self._session, self._deal, self._advisor = session, deal, advisor
        self._message = ""  # for the next move
        self._commands: dict[str, Callable[[], object]] = {
            "": lambda: None,
            "help": lambda: print(HELP),
            "hint": self._hint,
            "undo": lambda: self._session.undo(),
            "look": self._look,
            "log": lambda: print("\n".join(self._events())),
            "rules": lambda: print(self._session.game.rules_text()),
            "give up": lambda: self._session.give_up(),
            "new": self._new_game,
        }

    def run(self) -> None:
        """Until `quit`, or the end of the input."""
        print(HELP)
        self._tell()
        while folded(line := _typed_line()) != "quit":
            before = self._session, self._session.version
            try:
                self._obey(line.strip())
            except BrokenPipeError:
                raise
            except (ValueError, OSError) as error:
                print("\n".join([f"Refused: {error}", *getattr(error, "__notes__", ())]))
            if before != (self._session, self._session.version):
                self._tell()

    def _obey(self, line: str) -> None:
        verb, _, name = line.partition(" ")
        if folded(line) in self._commands:
            self._commands[folded(line)]()
        elif folded(verb) == "save" and (self._session.is_over or name.lower().endswith(".json") or not name):
            self._save(name.strip().strip("'\""))  # in a running game, "save Civilian" is a move
        elif folded(verb) == "say" and self._session.game.engine.spec.listeners:
            self._say(name)
        elif line.isdecimal():
            self._session.require_running()
            legal = self._session.state.legal_actions()
            if len(line) > 3 or not 1 <= int(line) <= len(legal):
                raise ValueError(f"there is no move {brief(line)}: they run from 1 to {len(legal)}")
            self._session.move(legal[int(line) - 1], self._message)
        else:
            self._session.move(line, self._message)

    def _carriers(self) -> list[str]:
        state = self._session.state
        return [state.action_name(action) for action in state.legal_actions() if state.listeners(action)]

    def _say(self, text: str) -> None:
        self._session.require_running()
        if not (carriers := self._carriers()):
            raise ValueError("none of these moves can carry a message")
        self._message = checked_message(text)
        print(f"It goes with your next move: {', '.join(carriers)}. Type say alone to take it back." * bool(text))

    def _events(self) -> list[str]:
        return list(map(str, self._session.log()))

    def _tell(self) -> None:
        self._message = ""
        print("".join(f"\n    {event}" for event in self._events()[self._session.old_events :]))
        self._look()

    def _look(self) -> None:
        session, state = self._session, self._session.shown
        print(f"\n{state.engine.spec.text(state._s, state._narrator, session.seat)}\n")
        print("".join(f"{notice}\n" for notice in session.notices()), end="")
        if session.is_over:
            print(f"{session.outcome} The seed was {state.seed}. Type save FILE, new or quit.")
            return
        moves = [f"{k:>3}. {self._named(action)}" for k, action in enumerate(state.legal_actions(), start=1)]
        wide = max(map(len, moves)) + 2
        across = max(shutil.get_terminal_size().columns // wide, 1)
        for first in range(0, len(moves), across):
            print("".join(move.ljust(wide) for move in moves[first : first + across]).rstrip())
        if self._carriers():
            print(TALK)

    def _hint(self) -> None:
        self._session.require_running()
        state = self._session.state
        odds, legal = self._advisor.probabilities(state), state.legal_actions()
        print(f"The agent {self._advisor.label} plays:")
        for k in sorted((k for k in range(len(legal)) if odds[k] >= 0.005), key=lambda k: -odds[k]):
            print(f"{odds[k]:>5.0%} {k + 1:>3}. {self._named(legal[k])}")
        if forecast := self._advisor.forecaster.forecast(state):
            print(forecast.words)

    def _named(self, action: int) -> str:
        name, label = self._session.state.action_name(action), move_label(self._session.state, action)
        return name if name == label else f"{name} ({label.lower()})"

    def _save(self, name: str) -> None:
        if not name:
            raise ValueError("name a file, as in: save game.json")
        path, contents = Path(name).expanduser(), self._session.saved().file_text()
        if path.is_file():
            raise ValueError(f"{path} exists: name another file")
        claim_output(path, overwrite=False)
        write_atomically(path, contents)
        print(f"Saved {path}")

    def _new_game(self) -> None:
        if not self._session.is_over:
            raise ValueError("this game still runs: type give up first")
        self._session = self._deal()


def _typed_line() -> str:
    try:
        return input("> ")
    except EOFError:
        print()
        return "quit"
