"""After the Virus: The Long Cold, for one to three players. docs/long-cold.md has its rules and our rulings."""

from moondeck.authoring import EVERYONE, GameSpec
from ..common.content.options import ChosenScenario
from ..common.event_arguments import kind_of
from ..common.rules.goals import GOAL_POINTS
from ..common.rules.hooks import hooks
from .content.options import Options, fill_tables, reweigh
from .content.tables import ColdMission, ColdTables
from .encoding import features, fields, observation, stats
from .render import clicks, scene
from .rules import abilities, campaign, flow, goals, joint_deck, missions, players, questions, setup, tasks, zombies
from .rules.actions import NUM_ACTIONS
from .rules.revisions import LATEST
from .rules.state import ColdSeat, ColdState, Zombie
from .text import guide, rulebook, sentences, view
from .text.action_names import Narrator, action_name
from .text.event_arguments import EVENT_ARGUMENTS

SPEC = GameSpec(
    num_actions=NUM_ACTIONS,
    endings=view.ENDINGS,
    explain_ending=view.explain_ending,
    seats_several=True,
    reward_per_point=0.5 / GOAL_POINTS,
    rules_revision=LATEST,
    options=Options,
    start=ChosenScenario,
    state=ColdState,
    tables=ColdTables,
    observation=fields.Observation,
    move_features=fields.MoveFeatures,
    global_state=fields.GlobalState,
    setup=campaign.start_campaign,
    legal=flow.legal,
    apply=flow.apply,
    observe=observation.observe,
    features=features.features,
    resample=setup.resample,
    progress=goals.progress,
    reveal=observation.reveal,
    stats=stats.ColdStats,
    count_stats=stats.count_stats,
    fill_tables=fill_tables,
    narrator=lambda t, options: Narrator(t, options.catalog, options),
    reweigh=reweigh,
    side=lambda s, t, seat: EVERYONE,
    action_name=action_name,
    text=view.text,
    sentence=sentences.sentence,
    event_arguments=EVENT_ARGUMENTS,
    event_kind=kind_of,
    to_dict=view.to_dict,
    scenario=view.scenario,
    stage="stage",
    rules_text=rulebook.rules_text,
    labels=lambda narrator: narrator.catalog.labels(),
    scene=scene,
    clicks=clicks,
    guide=guide.GUIDE,
)
# This game's rule for each required hook of `common`, and for the optional ones in which it differs.
hooks.supply(
    *(ColdState, ColdSeat, Zombie, ColdTables, ColdMission),
    is_question=questions.is_question,
    asks_for_enemy=questions.asks_for_enemy,
    carry_out=tasks.carry_out,
    has_effect=abilities.has_effect,
    begin=setup.begin,
    lose=campaign.lose,
    layer=zombies.layer,
    health=zombies.health,
    will_attack=zombies.will_attack,
    is_alike=zombies.is_alike,
    copy_condition=zombies.copy_condition,
    is_open_to=zombies.is_open_to,
    affect=zombies.affect,
    conclude=zombies.conclude,
    kill_all=zombies.kill_all,
    outcome_of=features.outcome_of,
    # The rest are optional.
    wounds_to_come=features.wounds_to_come,
    lacking=features.lacking,
    answers=questions.answers,
    action_of=questions.action_of,
    answer_in=questions.answer_in,
    resolve=tasks.resolve,
    close=tasks.close,
    use=abilities.use,
    preparable=abilities.preparable,
    wound_spaces=abilities.wound_spaces,
    direct=players.direct,
    engage=zombies.engage,
    retrievable=joint_deck.retrievable,
    arrive=joint_deck.arrive,
    retrieve_price=missions.retrieve_price,
    savable=missions.savable,
    save=missions.save,
    achieved=goals.achieved,
    wanted_cards=goals.wanted_cards,
    share_done=goals.share_done,
    describe_card=features.describe_card,
    describe_effect=features.describe_effect,
)
