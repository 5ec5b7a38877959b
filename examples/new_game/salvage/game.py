"""Salvage's parts, gathered for the engine."""

from pathlib import Path

from moondeck.authoring import GameSpec
from . import content, encoding, heuristic, render, rules, stats, text

SPEC = GameSpec(
    num_actions=2,
    endings=text.ENDINGS,
    explain_ending=text.explain_ending,
    options=content.Options,
    tables=content.Tables,
    state=rules.State,
    setup=rules.setup,
    legal=rules.legal,
    apply=rules.apply,
    resample=rules.resample,
    progress=rules.progress,
    reward_per_point=0.02,
    observation=encoding.Observation,
    move_features=encoding.MoveFeatures,
    global_state=encoding.GlobalState,
    observe=encoding.observe,
    features=encoding.features,
    reveal=encoding.reveal,
    stats=stats.Stats,
    count_stats=stats.count_stats,
    action_name=text.action_name,
    text=text.text,
    sentence=text.sentence,
    event_arguments=text.EVENT_ARGUMENTS,
    rules_text=lambda options: text.RULES,
    scene=render.scene,
    clicks=render.clicks,
    guide=text.GUIDE,
    heuristic=heuristic.choose,
    configs=Path(__file__).parent / "configs",
    search={"rollouts": 100},
)
