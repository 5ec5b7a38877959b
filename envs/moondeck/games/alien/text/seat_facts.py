"""What one seat knows of another, by name: all that text and pictures may say of it."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, has
from ..content.catalog import names
from ..content.tables import Tables, Team
from ..rules import knowledge, votes
from ..rules.state import Seat, State
from .phrases import TAINTS, card_names, counted, members

HIDDEN = "?"


class SeatFacts(NamedTuple):
    character: str
    team: str  # or HIDDEN, which also stands for each unknown card below
    stale: bool  # it has conferred since its Team card was seen
    marks: list[str]
    exposure: list[str]
    revealed_items: list[str]
    other_items: list[str]
    plots: list[str]
    record: str


def facts_of(s: State, t: Tables, viewer: int | None, seat: int) -> SeatFacts:
    """What the viewer knows of a seat. With no viewer, everything."""
    p, looker = s.seats[seat], seat if viewer is None else viewer
    card = knowledge.known_card(s, looker, seat)
    marks = {
        "the revealed Alien": has(s.revealed_alien, seat),
        "in quarantine": has(s.quarantined | s.specimen, seat),
        "will miss a turn": p.lost_turns > 0,
        "mad": has(s.mad, seat),
        "shunned": p.shunned_until >= s.round,
    }
    items = knowledge.known_items(s, looker, seat)
    return SeatFacts(
        character=names("characters")[p.character],
        team=HIDDEN if card == Team.UNKNOWN else names("teams")[card],
        stale=card != Team.UNKNOWN and looker != seat and knowledge.conferred_since_seen(s, looker, seat),
        marks=[mark for mark, holds in marks.items() if holds],
        exposure=[
            names("exposure")[s.exposure[card]] if viewer is None or has(s.exposure_seen[card], viewer) else HIDDEN
            for card in members(p.exposure)
        ],
        revealed_items=card_names("items", t.item_kind, p.items & s.revealed_items),
        other_items=card_names("items", t.item_kind, items & ~s.revealed_items)
        + [HIDDEN] * (p.items & ~items & ~s.revealed_items).bit_count(),
        plots=card_names("plots", t.plot_kind, p.plots) if looker == seat else [HIDDEN] * p.plots.bit_count(),
        record=_record(t, p),
    )


def _record(t: Tables, p: Seat) -> str:
    facts = [f"conferred with {other} in round {r}" for r, other in enumerate(p.partners) if other != NOBODY]
    for other in range(t.limits.players):
        done = p.dealings[other]
        counts = {
            "tested": done.tests,
            "accused": done.accusations,
            "vouched for": done.vouches,
            "attacked": done.attacks,
        }
        facts += [_times(f"{verb} {other}", times) for verb, times in counts.items() if times]
        if done.card_report != Team.UNKNOWN:
            facts.append(f"reported {other} as {names('teams')[done.card_report]}")
        if done.exposure_report:
            facts.append(f"reported {other} as {TAINTS[done.exposure_report]}")
    return ", ".join(facts)


def conduct(t: Tables, p: Seat) -> str:
    """What else a seat has done in full view."""
    facts = {
        f"showed everyone {p.shown_card != Team.UNKNOWN and names('teams')[p.shown_card]}": p.shown_card
        != Team.UNKNOWN,
        f"worked {counted(p.works, 'time')}": p.works,
        f"began {counted(p.conferences_begun, 'conference')}": p.conferences_begun,
    }
    for other, done in ((other, p.dealings[other]) for other in range(t.limits.players)):
        facts[_times(f"scanned {other}", done.scans)] = done.scans
        facts[_times(f"refused a test by {other}", done.refusals)] = done.refusals
        facts[f"has not reported its last test of {other}"] = done.tests > done.card_reports
    return ", ".join(fact for fact, holds in facts.items() if holds)


def voting(t: Tables, p: Seat) -> str:
    facts = {
        _times("against the main objective", p.side_votes): p.side_votes,
        f"{'against' if p.launch_vote == votes.NAY else 'for'} the last launch": p.launch_vote,
    }
    for other, done in ((other, p.dealings[other]) for other in range(t.limits.players)):
        facts[_times(f"for quarantine of {other}", done.for_quarantine)] = done.for_quarantine
        facts[_times(f"against quarantine of {other}", done.against_quarantine)] = done.against_quarantine
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _times(fact: str, times: int) -> str:
    return fact + f" x{times}" * (times > 1)
