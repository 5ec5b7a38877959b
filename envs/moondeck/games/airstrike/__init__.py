"""Last Night on Earth: Airstrike, heroes against zombies. docs/airstrike.md has its rules and our rulings."""

from moondeck.engine.options import Start
from moondeck.engine.spec import GameSpec
from moondeck.games.airstrike import (
    actions,
    describe,
    features,
    fields,
    naming,
    observe,
    options,
    rulebook,
    rules,
    setup,
    state,
    tables,
)

SPEC = GameSpec(
    name="airstrike",
    num_actions=actions.NUM_ACTIONS,
    role_names=naming.SIDES,
    endings=describe.ENDINGS,
    reward_per_point=0.05,
    options=options.Options,
    start=Start,
    state=state.State,
    tables=tables.Tables,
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
    role=rules.role,
    reveal=observe.reveal,
    fill_tables=options.fill_tables,
    prepare=lambda s, t, start: None,
    action_name=naming.action_name,
    text=describe.text,
    sentence=naming.sentence,
    to_dict=describe.to_dict,
    rules_text=rulebook.rules_text,
)
