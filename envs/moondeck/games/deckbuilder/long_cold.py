"""After the Virus: The Long Cold."""

from moondeck.authoring import EVERYONE, GameSpec
from moondeck.games.deckbuilder import features, rules
from moondeck.games.deckbuilder.cold import asking as own_asking
from moondeck.games.deckbuilder.cold import campaign as own_campaign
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
from moondeck.games.deckbuilder.cold import features as own_features
from moondeck.games.deckbuilder.cold import goals as own_goals
from moondeck.games.deckbuilder.cold import helping as own_helping
from moondeck.games.deckbuilder.cold import joint as own_joint
from moondeck.games.deckbuilder.cold import missions as own_missions
from moondeck.games.deckbuilder.cold import observe as own_observe
from moondeck.games.deckbuilder.cold import outlook as own_outlook
from moondeck.games.deckbuilder.cold import resolving as own_resolving
from moondeck.games.deckbuilder.cold import rules as own_rules
from moondeck.games.deckbuilder.cold import zombies as own_zombies
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import ColdMission, ColdTables
from moondeck.games.deckbuilder.goals import GOAL_POINTS
from moondeck.games.deckbuilder.hooks import hooks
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
hooks.supply(
    ColdState,
    ColdSeat,
    ColdTables,
    ColdMission,
    wound_spaces=own_asking.wound_spaces,
    preparable=own_asking.preparable,
    has_effect=own_asking.has_effect,
    use=own_asking.use,
    cards_for=own_asking.cards_for,
    words_for=own_asking.words_for,
    answers=own_asking.answers,
    action_of=own_asking.action_of,
    answer_in=own_asking.answer_in,
    lose=own_campaign.lose,
    lacking=own_features.lacking,
    describe_action=own_features.describe_action,
    describe_answer=own_features.describe_answer,
    describe_card=own_features.describe_own_card,
    describe_effect=own_features.describe_effect,
    achieved=own_goals.achieved,
    wanted_cards=own_goals.wanted_cards,
    share_done=own_goals.share_done,
    direct=own_helping.direct,
    retrievable=own_joint.retrievable,
    arrive=own_joint.arrive,
    retrieve_price=own_missions.retrieve_price,
    savable=own_missions.savable,
    save=own_missions.save,
    question_place=own_observe.question_place,
    largest_size=own_observe.largest_size,
    waiting=own_outlook.waiting,
    blow=own_outlook.blow_on_own,
    close=own_resolving.close,
    carry_out=own_resolving.carry_out,
    answer_with_card=own_resolving.answer_with_card,
    answer_with_word=own_resolving.answer_with_word,
    setup=own_rules.setup,
    offer_others=own_rules.offer_others,
    card_in=own_rules.card_in,
    act=own_rules.act,
    layer=own_zombies.layer,
    engage=own_zombies.engage,
    is_open_to=own_zombies.is_open_to,
    affect=own_zombies.affect,
    conclude=own_zombies.conclude,
    let_attack=own_zombies.let_attack,
    kill_all=own_zombies.kill_all,
)
