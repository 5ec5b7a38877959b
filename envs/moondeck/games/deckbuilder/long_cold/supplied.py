"""The Long Cold's rule for each required hook of `common`, and for the optional ones in which it differs."""

from ..common.rules.hooks import hooks
from .content.tables import ColdMission, ColdTables
from .encoding import estimates, features
from .rules import abilities, campaign, goals, helping, joint_deck, missions, questions, setup, tasks, zombies
from .rules.state import ColdSeat, ColdState, Zombie


def supply_rules() -> None:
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
        wounds_to_come=estimates.wounds_to_come,
        outcome_of=estimates.outcome_of,
        lacking=estimates.lacking,
        # The rest are optional.
        answers=questions.answers,
        action_of=questions.action_of,
        answer_in=questions.answer_in,
        resolve=tasks.resolve,
        close=tasks.close,
        use=abilities.use,
        preparable=abilities.preparable,
        wound_spaces=abilities.wound_spaces,
        direct=helping.direct,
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
