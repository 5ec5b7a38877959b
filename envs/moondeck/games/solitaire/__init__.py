"""Lunar Colonization, a solitaire by thewindmage. docs/solitaire.md has its rules and our rulings."""

from moondeck.authoring import GameSpec
from moondeck.games.solitaire import describe, features, fields, observe, rules, scene, setup, state

SPEC = GameSpec(
    name="solitaire",
    num_actions=state.NUM_ACTIONS,
    endings=describe.ENDINGS,
    reward_per_point=0.02,
    options=state.Options,
    start=setup.ChosenDeal,
    state=state.State,
    tables=state.Tables,
    observation=fields.Observation,
    move_features=fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=setup.setup,
    legal=rules.legal,
    apply=rules.apply,
    observe=observe.observe,
    features=features.features,
    resample=setup.resample,
    progress=rules.progress,
    reveal=observe.reveal,
    fill_tables=setup.fill_tables,
    prepare=setup.prepare,
    action_name=describe.action_name,
    text=describe.text,
    sentence=describe.sentence,
    to_dict=describe.to_dict,
    rules_text=describe.rules_text,
    scene=scene.scene,
    clicks=scene.clicks,
)
