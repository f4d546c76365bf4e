"""A model behind an OpenAI-compatible endpoint."""

import json
import time
from asyncio import sleep
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Annotated, Any

import openai
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_attempt,
    wait_random_exponential,
)

from bugyard.evaluation.agents import Agent, EndpointDownError, Question
from bugyard.evaluation.display import say
from bugyard.evaluation.endpoint import Endpoint
from bugyard.evaluation.refusals import quote, translate
from bugyard.evaluation.results import AgentSettings, Reply, ToolCall
from bugyard_shared.text import encodable

_BACKOFF = wait_random_exponential(min=0.5, max=8)
_NOTABLE_WAIT_S, _LONGEST_WAIT_S = 30, 86_400
_OLLAMA = (
    "Warning: Ollama may cut a prompt that outgrows its context, without saying so. "
    "Set OLLAMA_CONTEXT_LENGTH on its server to hold a whole episode."
)


def _as_text(content: object) -> str:
    """Content may be null or a list of parts."""
    if isinstance(content, list):
        return "".join(_as_text(part.get("text")) for part in content if isinstance(part, dict))
    return str(content or "")


def _as_json(arguments: object) -> str:
    """Some endpoints give the object itself."""
    return arguments if isinstance(arguments, str) else json.dumps(arguments or {})


_Text = Annotated[str, BeforeValidator(_as_text)]


class _Whole(BaseModel):
    """It keeps what it does not know, such as the signatures that some endpoints want back."""

    model_config = ConfigDict(extra="allow")


class _Function(_Whole):
    name: _Text = ""
    arguments: Annotated[str, BeforeValidator(_as_json)] = "{}"


class _Call(_Whole):
    function: _Function


class _Message(_Whole):
    content: _Text = ""
    reasoning_content: _Text = ""
    reasoning: _Text = ""
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    """The client does not check a response, and proxies answer 200 with all kinds of things."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    system_fingerprint: Any = None


@asynccontextmanager
async def open_model(endpoint: Endpoint, settings: AgentSettings) -> AsyncIterator[Agent]:
    """An agent that raises only our own errors."""
    warn = cache(say)
    if endpoint.token_strays:
        warn(f"Sending HF_TOKEN to {endpoint.public_url}. Set API_KEY to send another key.")
    if endpoint.may_be_ollama:
        warn(_OLLAMA)
    async with openai.AsyncOpenAI(
        base_url=endpoint.url,
        api_key=endpoint.key or "none",
        timeout=openai.Timeout(endpoint.timeout_s, connect=min(endpoint.timeout_s, 10)),
        max_retries=0,
    ) as client:

        async def ask(question: Question) -> Reply:
            completion = await _complete(client, endpoint, settings, question)
            if completion.system_fingerprint == "fp_ollama":
                warn(_OLLAMA)
            return _read_reply(completion, endpoint)

        yield ask


async def _complete(
    client: openai.AsyncOpenAI, endpoint: Endpoint, settings: AgentSettings, question: Question
) -> _Completion:
    """The retries are ours, since the client gives up on a `Retry-After` of over two minutes."""

    def is_outage(error: BaseException) -> bool:
        return isinstance(error, openai.APIError) and isinstance(
            translate(error, endpoint, settings.model), EndpointDownError
        )

    async def send() -> Any:
        messages: Any = question.messages
        return await client.chat.completions.with_raw_response.create(
            model=settings.model,
            messages=messages,
            extra_body=_fields(settings, endpoint.extra_body, question),
        )

    stop = stop_after_attempt(endpoint.retries + 1)
    retrying = AsyncRetrying(_pause, stop, _wait_s, retry_if_exception(is_outage), reraise=True)
    try:
        response: Any = await retrying(send)
    except openai.APIError as error:
        raise translate(error, endpoint, settings.model) from None
    return _read_completion(response.http_response, endpoint)


def _fields(
    settings: AgentSettings, extra: Mapping[str, Any], question: Question
) -> dict[str, Any]:
    usual = {
        "temperature": settings.temperature,
        "max_tokens": settings.max_tokens,
        "seed": question.seed,
        "tools": question.tools or None,
    }
    return {name: value for name, value in {**usual, **extra}.items() if value is not None}


def _wait_s(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = (
        _retry_after_s(error.response.headers) if isinstance(error, openai.APIStatusError) else 0
    )
    return min(asked, _LONGEST_WAIT_S) if asked > 0 else _BACKOFF(state)


def _retry_after_s(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, OverflowError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0


async def _pause(seconds: float) -> None:
    if seconds >= _NOTABLE_WAIT_S:
        say(f"The endpoint asks for a pause of {seconds:,.0f} s. Ctrl-C keeps what is finished.")
    await sleep(seconds)


def _read_completion(response: Any, endpoint: Endpoint) -> _Completion:
    try:
        # Any text may be cut in the middle of a surrogate pair.
        body = json.loads(encodable(json.dumps(response.json(), ensure_ascii=False)))
        return _Completion.model_validate(body)
    except (ValueError, RecursionError):
        raise EndpointDownError(
            f"{endpoint.public_url} did not answer with a chat completion. "
            f"Check API_BASE_URL or --base-url. It said: {quote(response.text, endpoint)}"
        ) from None


def _read_reply(completion: _Completion, endpoint: Endpoint) -> Reply:
    choice, usage = completion.choices[0], completion.usage or _Usage()
    if choice.finish_reason in ("error", "abort"):
        raise EndpointDownError(f"{endpoint.public_url} failed in the middle of a reply.")
    message = choice.message
    functions = (call.function for call in message.tool_calls or ())
    return Reply(
        content=message.content,
        reasoning=message.reasoning_content or message.reasoning or None,
        finish_reason=choice.finish_reason,
        tool_calls=[ToolCall(name=each.name, arguments=each.arguments) for each in functions],
        message={name: value for name, value in message.model_dump().items() if value},
        **usage.model_dump(),
    )
