"""A model behind an OpenAI-compatible endpoint. Its client's errors become ours here."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Annotated, Any

import openai
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from bugyard.evaluation.agents import (
    Agent,
    ContextOverflowError,
    EndpointDownError,
    EndpointRefusalError,
)
from bugyard.evaluation.endpoint import Endpoint
from bugyard.evaluation.results import AgentSettings, Reply
from bugyard_shared.errors import BugyardError
from bugyard_shared.text import clip, encodable, printable

# No status or code for these is common to vLLM, llama.cpp, TGI and the hosted APIs.
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|maximum (model|context)|(prompt|input) is too long"
    r"|tokens \+ `max_new_tokens`|`inputs` must have less than|maximum number of tokens allowed",
    re.I,
)
_BAD_KEY = re.compile(r"(invalid|incorrect|valid) api[ _]key|api[ _]key (is )?not valid", re.I)
_NO_MODEL = re.compile(
    r"model_not_(found|supported)|(invalid|unknown) model|not a valid model|is pinned to"
    r"|model.{0,200}(not found|not exist)",
    re.I,
)
_RETRIED = (408, 409, 429)


def _as_text(content: object) -> str:
    """Content may be null or a list of parts, and may be cut in the middle of a surrogate pair."""
    if isinstance(content, list):
        return "".join(_as_text(part.get("text")) for part in content if isinstance(part, dict))
    return encodable(str(content or ""))


_Text = Annotated[str, BeforeValidator(_as_text)]


class _Message(BaseModel):
    content: _Text = ""
    reasoning: _Text = Field("", validation_alias=AliasChoices("reasoning_content", "reasoning"))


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


@asynccontextmanager
async def open_model(endpoint: Endpoint, settings: AgentSettings) -> AsyncIterator[Agent]:
    """An agent that sends each prompt as a new conversation. The client backs off by itself."""
    async with openai.AsyncOpenAI(
        base_url=endpoint.url,
        api_key=endpoint.key or "none",
        timeout=openai.Timeout(endpoint.timeout_s, connect=min(endpoint.timeout_s, 10)),
        max_retries=endpoint.retries,
    ) as client:

        async def ask(problem_id: str, prompt: str, seed: int) -> Reply:
            system: Any = [{"role": "system", "content": settings.system}] * bool(settings.system)
            try:
                response = await client.chat.completions.with_raw_response.create(
                    model=settings.model,
                    messages=[*system, {"role": "user", "content": prompt}],
                    extra_body=_sampling(settings, endpoint.extra_body, seed),
                )
            except openai.APIError as error:
                raise _translate(error, endpoint, settings.model) from None
            return _read_reply(response.http_response, endpoint)

        yield ask


def _sampling(settings: AgentSettings, extra: Mapping[str, Any], seed: int) -> dict[str, Any]:
    usual = {"temperature": settings.temperature, "max_tokens": settings.max_tokens, "seed": seed}
    return {name: value for name, value in {**usual, **extra}.items() if value is not None}


def _read_reply(response: Any, endpoint: Endpoint) -> Reply:
    try:
        completion = _Completion.model_validate(response.json())
    except ValueError:
        raise EndpointDownError(
            f"{endpoint.public_url} did not answer with a chat completion. "
            f"Check API_BASE_URL or --base-url. It said: {_quote(response.text, endpoint)}"
        ) from None
    choice, usage = completion.choices[0], completion.usage or _Usage()
    if choice.finish_reason in ("error", "abort"):
        raise EndpointDownError(f"{endpoint.public_url} failed in the middle of a reply.")
    return Reply(
        content=choice.message.content,
        reasoning=choice.message.reasoning or None,
        finish_reason=choice.finish_reason,
        **usage.model_dump(),
    )


def _translate(error: openai.APIError, endpoint: Endpoint, model: str) -> BugyardError:
    where = endpoint.public_url
    if isinstance(error, openai.APIStatusError):
        kind, advice = _diagnose(error.status_code, error.response.text, endpoint, model)
        said = _quote(error.response.text, endpoint)
        return kind(f"{advice} {where} answered {error.status_code}: {said}")
    if isinstance(error, openai.APITimeoutError):
        return EndpointDownError(
            f"{where} did not answer in time. Check that it is running; if it is only slow, "
            "raise --timeout or lower --concurrency."
        )
    return EndpointDownError(
        f"Cannot reach {where}. Check that it is running, and API_BASE_URL or --base-url."
    )


def _diagnose(
    status: int, body: str, endpoint: Endpoint, model: str
) -> tuple[type[BugyardError], str]:
    body = body[:4000]
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(body)):
        return EndpointRefusalError, endpoint.key_advice()
    if status == 402 or "insufficient_quota" in body:
        return EndpointRefusalError, "The account has no credit left."
    if status == 413 or (status in (400, 422) and _OVERFLOW.search(body)):
        return ContextOverflowError, (
            "The prompt and --max-tokens overflow the model's context. "
            "Lower --max-tokens, or raise the endpoint's context length."
        )
    if status >= 500 or status in _RETRIED:
        return EndpointDownError, "The endpoint is failing or overloaded."
    if _NO_MODEL.search(body):
        return EndpointRefusalError, f"Unknown model '{model}'. Check MODEL_NAME or --model."
    if status in (404, 405):
        return EndpointRefusalError, (
            f"Unknown model '{model}', or a wrong base URL (most end in /v1)."
        )
    return EndpointRefusalError, "The request was refused; --extra-body can change or drop a field."


def _quote(text: str, endpoint: Endpoint) -> str:
    return clip(printable(endpoint.without_secrets(text).strip()[:400]), 300)
