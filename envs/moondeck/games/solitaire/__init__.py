"""Lunar Colonization, a solitaire by thewindmage. docs/solitaire.md has its rules and our rulings."""

from moondeck.authoring import GameSpec
from . import content, render
from .encoding import features, fields, observation, stats
from .rules import actions, flow, setup, state
from .text import guide, view

SPEC = GameSpec(
    num_actions=actions.NUM_ACTIONS,
    endings=view.ENDINGS,
    reward_per_point=0.02,
    options=content.Options,
    start=content.ChosenDeal,
    state=state.State,
    tables=content.Tables,
    observation=fields.Observation,
    move_features=fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=setup.setup,
    legal=flow.legal,
    apply=flow.apply,
    observe=observation.observe,
    features=features.features,
    resample=setup.resample,
    progress=flow.progress,
    reveal=observation.reveal,
    stats=stats.Stats,
    count_stats=stats.count_stats,
    fill_tables=content.fill_tables,
    prepare=setup.prepare,
    action_name=view.action_name,
    text=view.text,
    sentence=view.sentence,
    event_arguments=view.EVENT_ARGUMENTS,
    to_dict=view.to_dict,
    rules_text=guide.rules_text,
    explain_ending=view.explain_ending,
    guide=guide.GUIDE,
    labels=lambda t: {"card": content.NAMES, "rank": content.RANKS},
    scene=render.scene,
    clicks=render.clicks,
)
