"""Agents for Moondeck's games, their training and their evaluation. Torch is imported only once something needs it."""

from moondeck_agents.agents.analysis import Analysis
from moondeck_agents.agents.base import Agent, BatchedAgent
from moondeck_agents.agents.language.agent import LanguageModelAgent
from moondeck_agents.agents.language.usage import Reply
from moondeck_agents.agents.loading import load
from moondeck_agents.agents.outside import from_policy
from moondeck_agents.agents.solver import Solution, solve
from moondeck_agents.environments import Match, Outcome, make_sb3_env, make_vec, single_agent
from moondeck_agents.evaluation import evaluate
from moondeck_agents.evaluation.comparison import Comparison, compare
from moondeck_agents.evaluation.result import Result
from moondeck_agents.match.views import Views
from moondeck_agents.networks.decisions import Decisions
from moondeck_agents.text_env import TextEnv
from moondeck_agents.trainer import TrainingRun, train
from moondeck_agents.training.rewards import Transitions

__all__ = [
    "Agent",
    "Analysis",
    "BatchedAgent",
    "Comparison",
    "Decisions",
    "LanguageModelAgent",
    "Match",
    "Outcome",
    "Reply",
    "Result",
    "Solution",
    "TextEnv",
    "TrainingRun",
    "Transitions",
    "Views",
    "compare",
    "evaluate",
    "from_policy",
    "load",
    "make_sb3_env",
    "make_vec",
    "single_agent",
    "solve",
    "train",
]
