"""After the Virus: The Long Cold, for one to three players. docs/long-cold.md has its rules and our rulings."""

from moondeck.authoring import EVERYONE, GameSpec
from ..common.content.options import ChosenScenario
from ..common.rules.goals import GOAL_POINTS
from . import supplied
from .content.options import Options, fill_tables
from .content.tables import ColdTables
from .encoding import features, fields, move_fields, observation
from .render.clicks import clicks
from .render.scene import scene
from .rules import campaign, flow, goals, revisions, setup
from .rules.actions import NUM_ACTIONS
from .rules.state import ColdState
from .text import view
from .text.action_names import Narrator, action_name
from .text.rulebook import rules_text
from .text.sentences import sentence

SPEC = GameSpec(
    num_actions=NUM_ACTIONS,
    endings=view.ENDINGS,
    seats_several=True,
    reward_per_point=0.5 / GOAL_POINTS,
    rules_revision=revisions.LATEST,
    options=Options,
    start=ChosenScenario,
    state=ColdState,
    tables=ColdTables,
    observation=fields.Observation,
    move_features=move_fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=campaign.start_campaign,
    legal=flow.legal,
    apply=flow.apply,
    observe=observation.observe,
    features=features.features,
    resample=setup.resample,
    progress=goals.progress,
    reveal=observation.reveal,
    fill_tables=fill_tables,
    narrator=lambda t, options: Narrator(t, options.catalog, options),
    prepare=lambda s, narrator, start: setup.note_choices(s, narrator.options, start),
    side=lambda s, t, seat: EVERYONE,
    action_name=action_name,
    text=view.text,
    sentence=sentence,
    to_dict=view.to_dict,
    scenario=view.scenario,
    rules_text=rules_text,
    labels=lambda narrator: narrator.catalog.labels(),
    scene=scene,
    clicks=clicks,
)
supplied.supply_rules()
