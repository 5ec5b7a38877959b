"""A language model as an agent: python language_model.py GAME MODEL EPISODES [MAX_STEPS]

`LanguageModelAgent` takes any function from a prompt to a reply. As a script it runs a chat model from the Hugging Face
hub, or from a folder, through `transformers`.
"""

import difflib
import random
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain

import moondeck
import moondeck_agents

RECENT_EVENTS = 30
_ANSWER = re.compile(r"\b(?:move|answer|action|choice)[\s*_\"']*[:=]\s*(.+)", re.IGNORECASE)
_ANSWER_LINE = re.compile(rf"^\W*(?:(?:my|final) )*{_ANSWER.pattern}", re.IGNORECASE | re.MULTILINE)
_BRACKET = re.compile(r"\([^()]*\)")
_DENIAL = re.compile(r" (?:not|never|cannot|t|than|instead of|avoid|without)(?: going| want)?(?: to)?$")
_THOUGHTS = re.compile(r"<think>.*?</think>", re.DOTALL)


def words(text: str) -> str:
    """Without case, punctuation or markup, and with a space at each end."""
    return " " + " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())) + " "


def parsed_move(reply: str, names: Sequence[str]) -> int | None:
    """Which of these moves a reply means, as an index: by name, by its number from 1, or by a near spelling."""
    reply = _THOUGHTS.sub("", reply)
    marked = _ANSWER_LINE.findall(reply) or _ANSWER.findall(reply)
    answer, plain = words(_without_asides(marked[-1] if marked else reply, names)), [words(name) for name in names]
    named = _named_moves(answer, plain)
    if not marked and named:
        return named[max(named)]  # of several, the last is its conclusion
    if named and (min(named) == 0 or len(set(named.values())) == 1):
        return named[min(named)]  # what follows the answer is comment
    if number := re.fullmatch(r" (?:(?:\D+ )?(?:option|number|move|choice|choose|pick|take) )?(\d{1,4}) ", answer):
        return int(number[1]) - 1 if 1 <= int(number[1]) <= len(names) else None
    # A slip in a long word is forgiven. One in a card, a place or a number would make it another move.
    alike = [name for name in plain if _short_words(name) == _short_words(answer)]
    near = difflib.get_close_matches(answer, alike, n=2, cutoff=0.85)
    return plain.index(near[0]) if len(near) == 1 else None


def _without_asides(text: str, names: Sequence[str]) -> str:
    """Without remarks in brackets. A bracket stays if it is all there is, a number, or part of a move's name."""
    own = {words(bracket) for name in names for bracket in _BRACKET.findall(name)}

    def kept(bracket: re.Match[str]) -> str:
        return bracket[0] if words(bracket[0]) in own or words(bracket[0]).strip().isdigit() else " "

    rest = _BRACKET.sub(kept, text)
    return rest if words(rest).strip() else text


def _named_moves(answer: str, plain: Sequence[str]) -> dict[int, int]:
    """By where each starts, without those that it rules out. Of names that contain each other, the longest is meant."""
    longest_first = "|".join(re.escape(name[:-1]) for name in sorted(plain, key=len, reverse=True))
    found = re.finditer(f"(?:{longest_first})(?= )", answer)
    return {each.start(): plain.index(each[0] + " ") for each in found if not _DENIAL.search(answer[: each.start()])}


def _short_words(text: str) -> list[str]:
    return [word for word in text.split() if len(word) <= 3]


class LanguageModelAgent:
    """It is asked again once if its reply names no legal move. After that it moves at random, and counts that."""

    name = "language model"

    def __init__(self, game: moondeck.Game, reply_to: Callable[[str], str], seed: int = 0) -> None:
        self.rules, self.reply_to, self.rng = game.rules_text(), reply_to, random.Random(seed)
        self.understood = self.not_understood = 0

    def act(self, state: moondeck.State) -> int:
        legal = state.legal_actions()
        if len(legal) == 1:
            return legal[0]
        names = [state.action_name(action) for action in legal]
        prompt = self.prompt(state, names)
        for _ in range(2):
            if (index := parsed_move(self.reply_to(prompt), names)) is not None:
                self.understood += 1
                return legal[index]
            prompt += f"\nYour last reply named no legal move. Reply with just a number from 1 to {len(legal)}."
        self.not_understood += 1
        return self.rng.choice(legal)

    def prompt(self, state: moondeck.State, names: Sequence[str]) -> str:
        """It holds only what this seat may know."""
        seat = state.player
        lately = ["What happened lately:", *state.events(seat)[-RECENT_EVENTS:], ""]
        menu = ["", "Choose one:", *(f"{number}. {name}" for number, name in enumerate(names, start=1))]
        request = 'Play to win. End your reply with a line "Move: " and the move\'s name.'
        return "\n".join(chain([self.rules, ""], lately, [state.text(seat)], menu, [request]))


def main(name: str, model: str, episodes: str, max_steps: str | None = None) -> None:
    from transformers import pipeline

    chat = pipeline("text-generation", model, dtype="float32")

    def reply_to(prompt: str) -> str:
        [answer] = chat([{"role": "user", "content": prompt}], max_new_tokens=40, do_sample=False)
        return str(answer["generated_text"][-1]["content"])

    game = moondeck.load(name, max_steps=int(max_steps) if max_steps else None)
    result = moondeck_agents.evaluate(agent := LanguageModelAgent(game, reply_to), game, int(episodes))
    print(f"{model} wins {result.win_rate:.1%}. Moves: {agent.understood} its own, {agent.not_understood} at random")


if __name__ == "__main__":
    main(*sys.argv[1:] or ("solitaire", "HuggingFaceTB/SmolLM2-135M-Instruct", "1", "20"))
