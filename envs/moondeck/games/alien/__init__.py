"""Hidden Alien, a game of secret sides. docs/alien.md has its rules and our rulings."""

from moondeck.authoring import GameSpec
from .content import catalog, options, packing, tables
from .encoding import features, fields, measures, observation, stats
from .render import clicks, scene
from .rules import actions, events, flow, revisions, setup, state, talk, winning
from .text import action_names, endings, event_arguments, guide, rulebook, sentences, view

SPEC = GameSpec(
    num_actions=actions.NUM_ACTIONS,
    role_names=fields.ROLES,
    endings=endings.ENDINGS,
    explain_ending=endings.explain_ending,
    final_side=endings.final_side,
    reward_per_point=0.1,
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
    progress=winning.progress,
    role=winning.role,
    reveal=observation.reveal,
    stats=stats.Stats,
    count_stats=stats.count_stats,
    fill_tables=packing.fill_tables,
    side=winning.forfeiting_side,
    action_name=action_names.action_name,
    text=view.text,
    sentence=sentences.sentence,
    event_arguments=event_arguments.EVENT_ARGUMENTS,
    to_dict=view.to_dict,
    rules_text=rulebook.rules_text,
    discloses=events.discloses,
    listeners=talk.listeners,
    measures=measures.MEASURES,
    judge=measures.judge,
    labels=catalog.labels,
    scene=scene.scene,
    clicks=clicks.clicks,
    guide=guide.GUIDE,
)
