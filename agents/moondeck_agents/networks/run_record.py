"""The part of policy.json that ties a run's files together, and says how far its training has come."""

from typing import Any

from pydantic import Field

from moondeck.authoring import Checked


class Save(Checked):
    """One checkpoint, with the policy that was written beside it."""

    steps: int = Field(ge=0)
    seconds: float = Field(ge=0)
    games: int = Field(ge=0)  # as in the last row of the metrics
    weights: str  # the checksums of the two files
    checkpoint: str


class Origin(Checked):
    """The config that a run was started with, before any flags."""

    name: str  # a shipped config's, or a file's full path
    settings: dict[str, Any]


class Best(Checked):
    """Of a policy that scored best on its run's validation games."""

    score: float  # the win rate there, or in a game that pays a score its mean
    run_finished: bool


class Provenance(Checked):
    """What the settings' names leave open about the user's network, reward and opponents."""

    network: dict[str, str] = Field(default={})  # its arguments
    reward: dict[str, str] = Field(default={})  # likewise
    opponents: dict[str, str] = Field(default={})  # the checksum of each that is a run
    digests: list[str] = Field(default=[])  # of each, and of any other code that the run was resumed with


class RunRecord(Checked):
    settings: dict[str, Any]  # as in config.toml
    origin: Origin | None = None
    earlier_rules_revisions: list[int] = Field(default=[])  # if it was resumed after a correction to the rules
    saves: list[Save] = Field(default=[], max_length=3)  # several only while files are being replaced
    best: Best | None = None
    provenance: Provenance = Provenance()


def how_far(settings: dict[str, Any], steps: int, seconds: float) -> dict[str, Any]:
    """As `Result.training`."""
    budget_steps, budget_minutes = settings.get("steps"), settings.get("minutes")
    finished = seconds >= 60 * budget_minutes if budget_minutes else steps >= (budget_steps or 0)
    budget = {"budget_steps": budget_steps, "budget_minutes": budget_minutes}
    return {"steps": steps, "minutes": seconds / 60, **budget, "finished": finished}
