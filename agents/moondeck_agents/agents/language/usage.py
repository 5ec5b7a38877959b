"""What a model replied, and the counts of what it was asked."""

from collections import Counter
from typing import NamedTuple

Usage = dict[str, int | None]
COUNTS = {
    "understood": "decisions in which a reply named a legal move",
    "not_understood": "decisions in which none did, so that a move was drawn at random",
    "replies": "all that were read",
    "illegal_replies": "those that named no legal move, or several, or held too long a message",
    "retries": "times that it was asked again after one of those",
    "failed_requests": "time-outs, rate limits, server errors and empty replies, each of which was tried again",
    "resumed_replies": "replies that came from a journal, and were not paid for again",
    "messages_said": "free messages that were passed on",
    "shortened": "times that a history was shortened",
    "input_characters": "of all requests",
    "new_characters": "the part of those that no earlier request of the same seat and game began with",
    "output_characters": "of all replies",
    "input_tokens": "as the server counts them, or `None` unless every reply came with its counts",
    "cached_tokens": "the part of those that the server took from its cache",
    "output_tokens": "with any reasoning",
}
TOKENS = ("input_tokens", "cached_tokens", "output_tokens")


class Reply(NamedTuple):
    """What a `reply_to` may return in place of a text, so that results count its tokens.

    Args:
        text: What the model wrote.
        input_tokens, cached_tokens, output_tokens: As its server counts them, or None if it does not.
        cut_off: It ended at the limit on its tokens. Its last line is then not read.
        failed_requests: How many tries came before it.

    Example:
        >>> agent = moondeck_agents.LanguageModelAgent(game, lambda _: moondeck_agents.Reply("Move: 1", 900, 4))
        >>> action = agent.act(state)
        >>> agent.usage["input_tokens"], agent.usage["output_tokens"]
        (900, 4)
    """

    text: str
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cut_off: bool = False
    failed_requests: int = 0

    def _plain(self) -> "Reply":
        """As JSON can hold it. Counts may be NumPy's or torch's, and half of an emoji is no UTF-8."""
        text, *tokens, cut_off, failed = self
        sent, written, cached = (None if count is None else int(count) for count in tokens)
        return Reply(text.encode(errors="replace").decode(), sent, written, cached, bool(cut_off), int(failed))

    def _after(self, empty: "Reply") -> "Reply":
        """With the cost of an empty reply that came before it."""
        counted = [name for name in TOKENS if getattr(self, name) is not None]
        tokens = {name: getattr(self, name) + (getattr(empty, name) or 0) for name in counted}
        return self._replace(**tokens, failed_requests=self.failed_requests + empty.failed_requests + 1)


def counts_of(reply: Reply) -> Counter[str]:
    counts = Counter(replies=1, output_characters=len(reply.text), failed_requests=reply.failed_requests)
    counts.update({name: getattr(reply, name) or 0 for name in TOKENS})
    counts["uncounted"] = int(reply.input_tokens is None or reply.output_tokens is None)
    return counts


def usage_of(counts: Counter[str]) -> Usage:
    return {name: None if name in TOKENS and counts["uncounted"] else counts[name] for name in COUNTS}
