"""After the Virus: The Long Cold."""

from moondeck.engine.core import EVERYONE
from moondeck.engine.spec import GameSpec
from moondeck.games.deckbuilder import features, rules
from moondeck.games.deckbuilder.cold import (
    describe,
    fields,
    goals,
    naming,
    observe,
    options,
    pointing,
    revisions,
    rulebook,
    scene,
    sentences,
    setup,
    state,
    tables,
)
from moondeck.games.deckbuilder.cold import features as replaced_features  # noqa: F401
from moondeck.games.deckbuilder.cold import rules as replaced_rules  # noqa: F401
from moondeck.games.deckbuilder.goals import GOAL_POINTS
from moondeck.games.deckbuilder.options import ChosenScenario

SPEC = GameSpec(
    name="long-cold",
    num_actions=state.NUM_ACTIONS,
    endings=describe.ENDINGS,
    seats_several=True,
    reward_per_point=0.5 / GOAL_POINTS,
    rules_revision=revisions.LATEST,
    options=options.Options,
    start=ChosenScenario,
    state=state.ColdState,
    tables=tables.ColdTables,
    observation=fields.Observation,
    move_features=fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=rules.setup,
    legal=rules.legal,
    apply=rules.apply,
    observe=observe.observe,
    features=features.features,
    resample=setup.resample,
    progress=goals.progress,
    reveal=observe.reveal,
    fetch_state=state.fetch_state,
    fill_tables=options.fill_tables,
    narrator=lambda t, chosen: naming.Narrator(t, chosen.catalog, chosen),
    prepare=lambda s, narrator, start: options.prepare(s, narrator.options, start),
    side=lambda s, t, seat: EVERYONE,
    action_name=naming.action_name,
    text=describe.text,
    sentence=sentences.sentence,
    to_dict=describe.to_dict,
    scenario=describe.scenario,
    rules_text=rulebook.rules_text,
    scene=scene.scene,
    clicks=pointing.clicks,
)
