"""What a chat endpoint's error means, and what to do about it."""

import re

import openai

from bugyard.evaluation.agents import (
    ContextOverflowError,
    EndpointDownError,
    EndpointRefusalError,
    NoToolsError,
)
from bugyard.evaluation.endpoint import Endpoint
from bugyard_shared.errors import BugyardError
from bugyard_shared.text import clip, printable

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
_NO_ROOM = "cannot be greater than max_model_len"
_NO_TOOLS = re.compile(
    r"enable-auto-tool-choice|requires --jinja|(not support|that support)\W{1,4}(tool|function)"
    r"|(unsupported|unknown|unrecognized) [\w ]{0,30}\W{1,4}tools"
    r"|(tool|function)[\w '`\"\\]{0,30} (is |are )?(not supported|not enabled|unsupported)",
    re.I,
)
_RETRIED = (408, 409, 429)


def is_overflow(status: int, body: str) -> bool:
    return status == 413 or (status in (400, 422) and bool(_OVERFLOW.search(body[:4000])))


def translate(error: openai.APIError, endpoint: Endpoint, model: str) -> BugyardError:
    where = endpoint.public_url
    if isinstance(error, openai.APIStatusError):
        kind, advice = _diagnose(error.status_code, error.response.text, endpoint, model)
        said = quote(error.response.text, endpoint)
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
    if _NO_ROOM in body:
        return EndpointRefusalError, (
            "--max-tokens alone would overflow the model's context. "
            "Lower it, or raise the endpoint's context length."
        )
    if is_overflow(status, body):
        return ContextOverflowError, (
            "The prompt and --max-tokens overflow the model's context. "
            "Lower --max-tokens, or raise the endpoint's context length."
        )
    if _NO_TOOLS.search(body):  # llama.cpp says so with a 500.
        return NoToolsError, "The endpoint takes no tools."
    if status >= 500 or status in _RETRIED:
        return EndpointDownError, "The endpoint is failing or overloaded."
    if _NO_MODEL.search(body):
        return EndpointRefusalError, f"Unknown model '{model}'. Check MODEL_NAME or --model."
    if status in (404, 405):
        return EndpointRefusalError, (
            f"Unknown model '{model}', or a wrong base URL (most end in /v1)."
        )
    return EndpointRefusalError, "The request was refused; --extra-body can change or drop a field."


def quote(text: str, endpoint: Endpoint) -> str:
    return clip(printable(endpoint.without_secrets(text).strip()[:400]), 300)
