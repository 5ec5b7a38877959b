"""Last Night on Earth: Airstrike, heroes against zombies. docs/airstrike.md has its rules and our rulings."""

from moondeck.authoring import GameSpec
from .content import options, packing, sizes, tables
from .encoding import features, fields, observation, stats
from .render import clicks, scene
from .rules import actions, events, flow, revisions, setup, sides, state
from .text import action_names, event_arguments, guide, names, rulebook, sentences, view

SPEC = GameSpec(
    num_actions=actions.NUM_ACTIONS,
    role_names=sizes.SIDES,
    endings=sentences.ENDINGS,
    explain_ending=view.explain_ending,
    reward_per_point=0.05,
    least_progress=sides.LEAST_PROGRESS,
    rules_revision=revisions.LATEST,
    options=options.Options,
    state=state.State,
    tables=tables.Tables,
    observation=fields.Observation,
    move_features=fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=setup.setup,
    legal=flow.legal,
    apply=flow.apply,
    observe=observation.observe,
    features=features.features,
    resample=setup.resample,
    progress=sides.progress,
    role=sides.role,
    reveal=observation.reveal,
    stats=stats.Stats,
    count_stats=stats.count_stats,
    fill_tables=packing.fill_tables,
    action_name=action_names.action_name,
    text=view.text,
    sentence=sentences.sentence,
    event_arguments=event_arguments.EVENT_ARGUMENTS,
    to_dict=view.to_dict,
    rules_text=rulebook.rules_text,
    discloses=events.discloses,
    labels=names.labels,
    scene=scene.scene,
    clicks=clicks.clicks,
    guide=guide.GUIDE,
)
