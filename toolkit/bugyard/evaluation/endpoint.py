"""Where a model is served, and the secrets that it takes. None of them is ever written down."""

import json
import os
import re
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

from bugyard_shared.errors import BadInputError

KEY_VARIABLES = ("HF_TOKEN", "API_KEY", "OPENAI_API_KEY")
_HUGGING_FACE = (".huggingface.co", ".huggingface.cloud")
_OLLAMA_PORT = 11434
_HOSTS_THAT_NEED_A_KEY = ("router.huggingface.co", "api.openai.com")
_SECRET_FIELD = re.compile(r"(key|secret|password|authorization|(?<!eos)[_-]token)$", re.I)
_MASK = "***"


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    key: str = field(repr=False)
    key_variable: str | None
    extra_body: dict[str, Any] = field(repr=False)
    timeout_s: float
    retries: int
    token_strays: bool = False
    """Whether HF_TOKEN goes to another host than Hugging Face's, without having been named."""

    @classmethod
    def load(
        cls,
        url: str,
        key_variable: str | None,
        extra_body: str,
        timeout_s: float,
        retries: int,
        *,
        hf_token_first: bool = False,
    ) -> Self:
        """Check the flags, and take the key from `key_variable` or the first usual one set.

        HF_TOKEN comes last, unless the host is Hugging Face's or `hf_token_first` is given.
        """
        host = _host_of(url.strip())
        is_home = f".{host}".endswith(_HUGGING_FACE)
        usual = KEY_VARIABLES if is_home or hf_token_first else (*KEY_VARIABLES[1:], "HF_TOKEN")
        names = [key_variable] if key_variable else usual
        name = next((name for name in names if os.environ.get(name, "").strip()), None)
        key = os.environ[name].strip() if name else ""
        if key_variable and not key:
            raise BadInputError("--api-key-env takes the name of a variable that holds the key.")
        if not key and host in _HOSTS_THAT_NEED_A_KEY:
            raise BadInputError(
                f"{host} needs a key. Set HF_TOKEN, API_KEY or OPENAI_API_KEY, or point "
                "API_BASE_URL at your own endpoint. --agent oracle and --agent noop need no key."
            )
        if not re.fullmatch(r"[!-~]*", key):
            raise BadInputError(f"The key in {name} has a space or a character that is not ASCII.")
        strays = name == "HF_TOKEN" and not (is_home or key_variable)
        return cls(url.strip(), key, name, _json_object(extra_body), timeout_s, retries, strays)

    @property
    def may_be_ollama(self) -> bool:
        return urlsplit(self.url).port == _OLLAMA_PORT

    @property
    def public_url(self) -> str:
        return self.without_secrets(self.url.rstrip("/"))

    @property
    def public_extra_body(self) -> dict[str, Any]:
        masked: dict[str, Any] = json.loads(json.dumps(self.extra_body), object_hook=_masked)
        return masked

    def without_secrets(self, text: str) -> str:
        """Endpoints quote what they refuse. A placeholder such as `x` is too short to look for."""
        secrets = [self.key, *_secrets_in(self.extra_body)]
        for secret in (secret for secret in secrets if len(secret) >= 6):
            text = text.replace(secret, _MASK)
        return text

    def key_advice(self) -> str:
        if self.key_variable is None:
            return "The endpoint needs a key. Set HF_TOKEN, API_KEY or OPENAI_API_KEY."
        return f"The key in {self.key_variable} was refused. Correct it, or use --api-key-env."


def _host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        sound = False
    if (
        not sound
        or not parts.hostname
        or not url.isprintable()
        or parts.query
        or "@" in parts.netloc
    ):
        raise BadInputError(
            "API_BASE_URL or --base-url must be like http://localhost:8000/v1, "
            "with no user name or query."
        )
    return parts.hostname


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise BadInputError(f"--extra-body is not JSON: {error}.") from error
    if not isinstance(value, dict) or value.keys() & {"model", "messages", "stream"}:
        raise BadInputError("--extra-body takes a JSON object without model, messages or stream.")
    return value


def _is_secret(name: str, value: object) -> bool:
    return isinstance(value, str) and bool(_SECRET_FIELD.search(name))


def _masked(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _MASK if _is_secret(name, v) else v for name, v in sorted(fields.items())}


def _secrets_in(fields: dict[str, Any]) -> list[str]:
    nested = [s for value in fields.values() if isinstance(value, dict) for s in _secrets_in(value)]
    return nested + [value for name, value in fields.items() if _is_secret(name, value)]
