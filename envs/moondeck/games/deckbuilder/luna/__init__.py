"""Assault on Luna, a solo deck-building game. docs/luna.md has its rules and our rulings."""

from moondeck.authoring import Details, GameSpec
from ..common.content.options import ChosenScenario
from ..common.event_arguments import kind_of
from ..common.rules.goals import GOAL_POINTS
from ..common.rules.hooks import hooks
from . import encoding, render
from .content import LunaMission, LunaTables
from .content.card_sets import generate_pack
from .content.options import Options, fill_tables, reweigh, variants
from .encoding import details
from .rules import combat, effects, flow, setup
from .rules.state import NUM_ACTIONS, LunaEnemy, LunaSeat, LunaState
from .text import guide, view

SPEC = GameSpec(
    num_actions=NUM_ACTIONS,
    endings=view.ENDINGS,
    reward_per_point=0.5 / GOAL_POINTS,
    options=Options,
    start=ChosenScenario,
    state=LunaState,
    tables=LunaTables,
    observation=encoding.Observation,
    move_features=encoding.MoveFeatures,
    global_state=encoding.GlobalState,
    setup=setup.setup,
    legal=flow.legal,
    apply=flow.apply,
    observe=encoding.observe,
    features=encoding.features,
    resample=setup.resample,
    progress=flow.progress,
    reveal=encoding.reveal,
    stats=encoding.LunaStats,
    count_stats=encoding.count_stats,
    fill_tables=fill_tables,
    narrator=lambda t, options: view.Narrator(t, options.catalog_for(t)),
    variants=variants,
    generate_pack=generate_pack,
    details=Details(details.DetailedObservation, details.DetailedFeatures, details.observe, details.features),
    reweigh=reweigh,
    action_name=lambda s, narrator, action: view.action_name(s, narrator.catalog, action),
    text=view.text,
    sentence=lambda narrator, event: view.sentence(narrator.catalog, event),
    event_arguments=view.EVENT_ARGUMENTS,
    event_kind=kind_of,
    to_dict=view.to_dict,
    scenario=view.scenario,
    rules_text=guide.rules_text,
    explain_ending=view.explain_ending,
    guide=guide.GUIDE,
    labels=view.labels,
    scene=render.scene,
    clicks=render.clicks,
)
# This game's rule for each required hook of `common`, and for the one optional hook in which it differs.
hooks.supply(
    *(LunaState, LunaSeat, LunaEnemy, LunaMission),
    is_question=flow.is_question,
    asks_for_enemy=flow.asks_for_enemy,
    carry_out=effects.carry_out,
    has_effect=effects.has_effect,
    begin=flow.start_turn,
    lose=flow.lose,
    layer=combat.layer,
    health=combat.health,
    will_attack=combat.will_attack,
    is_alike=combat.is_alike,
    copy_condition=combat.copy_condition,
    is_open_to=combat.is_open_to,
    affect=combat.affect,
    conclude=combat.conclude,
    kill_all=combat.kill_all,
    outcome_of=encoding.outcome_of,
    lacking=encoding.lacking,
)
