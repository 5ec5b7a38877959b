"""What the page is told of a game, a position and a replay."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from moondeck import Game, Message, State
from moondeck.authoring import pictures
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.cautions import cautions
from moondeck_agents.apps.play.review import Review
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.play.wording import move_label, seat_names
from moondeck_agents.engine import GAMES, MAX_MESSAGE, as_svg, ending_words
from moondeck_agents.evaluation.story import Highlight, standings

_SHOWN = pictures.TABLE.inset(-4)  # the page has the caption's words in places of its own
_SAMPLE_SIZES: dict[type, tuple[int, int]] = {
    **dict.fromkeys((pictures.PlayingCard, pictures.Pile, pictures.Slot), (96, 56)),
    **dict.fromkeys((pictures.Chips, pictures.Track), (96, 20)),
}


def about(game: Game, advisor: Advisor) -> dict[str, Any]:
    """What stays the same all through a game."""
    guide = game.engine.spec.guide
    sections = guide.rules(game.engine.options) if guide.rules else {"How to play": game.rules_text()}
    return {
        "title": GAMES[game.name].title,
        "rules": [
            [title, list(part.items()) if isinstance(part, Mapping) else part] for title, part in sections.items()
        ],
        "legend": [[_sample(thing), meaning] for thing, meaning in guide.legend],
        "seats": seat_names(game),
        "role_names": game.role_names,
        "agent": advisor.label,
        "max_message": MAX_MESSAGE,
    }


def position(session: Session) -> dict[str, Any]:
    state, seat, over = session.state, session.seat, session.is_over
    scene = session.shown._scene(seat, session.missed())
    return {
        "version": session.version,
        "seat": seat,
        "svg": as_svg(scene, _SHOWN),
        "prompt": "" if over else scene.prompt,
        "notices": list(session.notices().items()),
        "moves": [] if over else _moves(state),
        "log": _log(session.log()),
        "old_events": session.old_events,
        "can_undo": session.can_undo,
        "outcome": session.outcome,
        "ending": _ending(state, session.agents) if over else None,
        "seed": str(state.seed) if over else None,  # as text: JavaScript would round it
    }


def story(review: Review, seat: int | None) -> dict[str, Any]:
    told, saved = review.story(seat), review.saved
    lone = [saved.agent if saved.agent and each == (saved.seat or 0) else "" for each in range(saved.game.num_players)]
    agents, last = saved.agents or lone, review.state_after(len(saved.actions))
    return told | {
        "moves": [move | {"events": _log(move["events"])} for move in told["moves"]],
        "agents": agents,
        "origin": saved.origin(),
        "ending": _ending(last, agents) if last.is_terminal or seat is None else None,
    }


def replayed_position(review: Review, step: object, seat: int | None) -> dict[str, Any]:
    scene = (state := review.state_after(step))._scene(seat)
    return {
        "svg": as_svg(scene, _SHOWN),
        "prompt": "" if state.is_terminal else scene.prompt,
        "player": state.player,
        "choices": review.choices(state, seat),
    }


def _ending(state: State, agents: Sequence[str]) -> dict[str, Any]:
    """A game that was given up has no words for its ending, and only its seats' secrets to tell."""
    sentence, reason = ending_words(state.engine, state._s) if state.is_terminal else ("", "")
    seats = [each._asdict() | {"agent": agent} for each, agent in zip(standings(state), agents, strict=True)]
    return {"sentence": sentence, "reason": reason, "seats": seats}


def _moves(state: State) -> list[dict[str, Any]]:
    return [
        {
            "action": action,
            "name": move_label(state, action),
            "clicks": state.engine.spec.clicks(state._s, state._narrator, action),
            "listeners": state.listeners(action),
            "caution": caution,
        }
        for action, caution in cautions(state).items()
    ]


def _log(entries: Iterable[str | Message]) -> list[Any]:
    """A message is no string, so that the page cannot show it as the game's own words."""
    return [
        each._asdict() if isinstance(each, Message) else {"highlight": each} if isinstance(each, Highlight) else each
        for each in entries
    ]


def _sample(thing: pictures.Thing) -> str:
    oval = isinstance(thing, pictures.Figure) and thing.label and thing.icon
    box = pictures.Box(0, 0, *_SAMPLE_SIZES.get(type(thing), (60 if oval else 34, 34)))
    (scene := pictures.Scene()).put(thing, box)
    return as_svg(scene, box)
