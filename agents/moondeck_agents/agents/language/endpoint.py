"""`llm:model=NAME,url=URL`: a model behind an OpenAI-compatible endpoint."""

import os
import re
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field

from moondeck import Game
from moondeck.authoring import Checked, brief, validated
from moondeck_agents import extras
from moondeck_agents.agents.language.agent import (
    ATTEMPTS,
    MAX_ATTEMPTS,
    MAX_CONCURRENCY,
    LanguageModelAgent,
    ModelError,
)
from moondeck_agents.agents.language.conversation import MAX_RETRIES, Messages
from moondeck_agents.agents.language.usage import Reply
from moondeck_agents.engine import on_one_line
from moondeck_agents.typed_text import named_options

NAME = "llm"
EXAMPLE = "llm:model=NAME,url=http://127.0.0.1:8080/v1"
KEY_ENV = "OPENAI_API_KEY"
NO_KEY = "none"  # the library wants one even where the server does not
SHORTEST_KEY = 8  # a shorter one is a placeholder, and may well be a word of a reply
SAMPLING = ("temperature", "top_p", "max_tokens", "max_completion_tokens", "reasoning_effort")
_KEY_OPTION = re.compile(r"(?:^|,)\s*(?:api[ _-]?)?(?:key|token|secret|password)\s*=|(?:^|[,=])\s*sk-", re.IGNORECASE)
_KEY_ADVICE = f"put the key in the variable {KEY_ENV}, or in another that key_env= names"


class EndpointSettings(Checked):
    model: str = Field(min_length=1, description="as the server names it; required")
    url: str = Field(description="the server's base address, which usually ends in `/v1`; required")
    key_env: str = Field(KEY_ENV, description="the environment variable that holds the key, or `none` to send no key")
    concurrency: int = Field(32, ge=1, le=MAX_CONCURRENCY, description="games, and so requests, at once")
    timeout: float = Field(300.0, gt=0, le=86_400, description="seconds that the server may stay silent")
    attempts: int = Field(
        ATTEMPTS, ge=1, le=MAX_ATTEMPTS, description="for a request that fails or gets an empty reply"
    )
    retries: int = Field(2, ge=0, le=MAX_RETRIES, description="times that it is asked again after an illegal reply")
    budget: int | None = Field(None, description="the most characters of a request, to keep within the model's context")
    talk: bool = Field(True, description="whether it hears and sends free messages")
    temperature: float | None = Field(None, ge=0, description="sent if given, as are the four below")
    top_p: float | None = Field(None, gt=0, le=1, description="")
    max_tokens: int | None = Field(None, ge=1, description="for a reply")
    max_completion_tokens: int | None = Field(None, ge=1, description="the same, as OpenAI's reasoning models take it")
    reasoning_effort: str | None = Field(None, description="such as `low`")


def endpoint_settings(text: str) -> EndpointSettings:
    """From what follows "llm:". The name goes into results, so it may hold no key, and no refusal repeats one."""
    if _KEY_OPTION.search(text):
        raise ValueError(f"an agent's name is written to results, so it cannot hold a key: {_KEY_ADVICE}")
    if re.search(r"://[^/,]*@|://[^,]*[?#]", text):
        raise ValueError(f"the url is written to results, so it cannot hold a password or a query: {_KEY_ADVICE}")
    as_text = ("model", "url", "key_env", "reasoning_effort")
    given = named_options(NAME, text, EndpointSettings.model_fields, as_text, EXAMPLE)
    if missing := [name for name in ("model", "url") if not given.get(name)]:
        raise ValueError(f"llm needs the option {' and '.join(missing)}, as in {EXAMPLE}. There is no default")
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*|none", given.get("key_env", KEY_ENV)):
        raise ValueError("key_env takes the name of an environment variable, in capitals, and never the key itself")
    return validated(EndpointSettings, given | {"url": _base_address(given["url"])}, "llm option")


def _base_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in url
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ValueError(f"the url must be an address that starts with http:// or https://, not {brief(url)}")
    return url.rstrip("/").removesuffix("/chat/completions")


class Endpoint:
    """A `reply_to`. The library retries time-outs, rate limits and server errors, and heeds a server's Retry-After."""

    def __init__(self, settings: EndpointSettings) -> None:
        extras.require("llm", "the agent llm")
        # A key that merely happens to be set must not cross a network in the clear.
        self._withheld = "key_env" not in settings.model_fields_set and _in_the_clear(settings.url)
        self.settings, self._key = settings, "" if self._withheld else _key_from(settings.key_env)

    def __reduce__(self) -> tuple[Any, ...]:
        return Endpoint, (self.settings,)

    @property
    def identity(self) -> dict[str, Any]:
        """The settings on which its replies depend."""
        return self.settings.model_dump(include={"model", "url", *SAMPLING}, exclude_none=True)

    @cached_property
    def _client(self) -> Any:
        import openai

        url, timeout, attempts = self.settings.url, self.settings.timeout, self.settings.attempts
        return openai.OpenAI(base_url=url, api_key=self._key or NO_KEY, timeout=timeout, max_retries=attempts - 1)

    def __call__(self, messages: Messages) -> Reply:
        import openai

        body = self.settings.model_dump(include={*SAMPLING}, exclude_none=True) | {"messages": messages}
        try:
            # As `messages`, the library would check the whole conversation against its types at every turn.
            response = self._client.chat.completions.with_raw_response.create(
                model=self.settings.model, messages=[], extra_body=body
            )
            return self._read(response.http_response, response.retries_taken)
        except openai.OpenAIError as error:
            cause = self._explained(error)
        raise ModelError(f"{self.settings.url} gave no reply: {cause}")  # outside, or it would carry the first error

    def _read(self, response: Any, failed_requests: int) -> Reply:
        try:
            answer = response.json()
            [choice], usage = answer["choices"][:1] or [{"message": {}}], answer.get("usage") or {}
            text = choice["message"].get("content") or ""
            tokens = [usage.get("prompt_tokens"), usage.get("completion_tokens")]
            tokens.append((usage.get("prompt_tokens_details") or {}).get("cached_tokens"))
            sent, written, cached = (count if type(count) is int else None for count in tokens)
            text = self._without_key(text) if len(self._key) >= SHORTEST_KEY else text + ""
            return Reply(text, sent, written, cached, choice.get("finish_reason") == "length", failed_requests)
        except (ValueError, LookupError, TypeError, AttributeError):
            found = self._shown(response.text)
        raise ModelError(f"{self.settings.url} answered, but not with a chat completion: {found}")

    def _explained(self, error: Exception) -> str:
        status, cause = getattr(error, "status_code", None), self._shown(f"{error} {error.__cause__ or ''}")
        if status is None or status in (408, 409, 429) or status >= 500:
            return f"{cause} (in up to {self.settings.attempts} attempts)"
        if status in (401, 403) and self._withheld:
            return f"{cause} (no key was sent, as the url is plain http: to send it, add key_env={KEY_ENV})"
        if status in (401, 403):
            return f"{cause} (the key is read from {self.settings.key_env}{', which is not set' * (not self._key)})"
        if status == 404:
            return f"{cause} (check the model's name, and whether the url should end in /v1)"
        return cause + " (if the conversation is too long for the model, give the option budget)" * (
            status in (400, 413)
        )

    def _shown(self, text: str) -> str:
        return on_one_line(self._without_key(text)[:400])

    def _without_key(self, text: str) -> str:
        """A server may repeat it, as when it refuses it."""
        return text.replace(self._key, "[key]") if self._key else text


def _in_the_clear(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "http" and not re.fullmatch(r"localhost|127(\.\d+){3}|::1", parts.hostname or "")


def _key_from(variable: str) -> str:
    if variable == NO_KEY:
        return ""
    if not (key := os.environ.get(variable, "").strip()) and variable != KEY_ENV:
        raise ValueError("the environment variable that key_env names is not set")
    if not re.fullmatch(r"[!-~]*", key) or "\\" in key:  # the error about such a header would show it
        raise ValueError(f"the key in {variable} holds a space, a line break or a character that no key has")
    return key


def endpoint_agent(options: str, game: Game, seed: int | None) -> LanguageModelAgent:
    settings = endpoint_settings(options)
    own = settings.model_dump(include={"budget", "retries", "talk", "concurrency", "attempts"})
    return LanguageModelAgent(game, Endpoint(settings), seed, **own)
