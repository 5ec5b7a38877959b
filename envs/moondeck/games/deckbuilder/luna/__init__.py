"""Assault on Luna, a solo deck-building game. docs/luna.md has its rules and our rulings."""

from moondeck.authoring import GameSpec
from ..common.content.options import ChosenScenario
from ..common.rules.goals import GOAL_POINTS
from . import supplied
from .content.options import Options, fill_tables
from .content.tables import LunaTables
from .encoding import features, fields, observation
from .render.clicks import clicks
from .render.scene import scene
from .rules import flow, setup
from .rules.actions import NUM_ACTIONS
from .rules.state import LunaState
from .text import view
from .text.action_names import action_name
from .text.rulebook import rules_text
from .text.sentences import sentence

SPEC = GameSpec(
    num_actions=NUM_ACTIONS,
    endings=view.ENDINGS,
    reward_per_point=0.5 / GOAL_POINTS,
    options=Options,
    start=ChosenScenario,
    state=LunaState,
    tables=LunaTables,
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
    fill_tables=fill_tables,
    narrator=lambda t, options: view.Narrator(t, options.catalog),
    prepare=lambda s, narrator, start: setup.note_choices(s, narrator.catalog, start),
    action_name=lambda s, narrator, action: action_name(s, narrator.catalog, action),
    text=view.text,
    sentence=lambda narrator, event: sentence(narrator.catalog, event),
    to_dict=view.to_dict,
    scenario=view.scenario,
    rules_text=rules_text,
    labels=lambda narrator: narrator.catalog.labels(),
    scene=scene,
    clicks=clicks,
)
supplied.supply_rules()
