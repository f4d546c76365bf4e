"""The typed OpenEnv client. It needs the `client` extra."""

import re
import uuid
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlencode

from pydantic import ConfigDict
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bugyard.api import error_for, retrying, server_url, token_headers
from bugyard.extras import require_extra
from bugyard_gateway import wire
from bugyard_shared.errors import NotFoundError, UnavailableError

require_extra("client", "openenv")

from openenv.core.client_types import StepResult  # noqa: E402
from openenv.core.env_client import EnvClient  # noqa: E402
from openenv.core.env_server import types  # noqa: E402
from openenv.core.sync_client import SyncEnvClient  # noqa: E402


class EpisodeLostError(UnavailableError, NotFoundError):
    """The server no longer has the episode that this client was playing."""


class BugyardAction(wire.Action, types.Action):
    """`BugyardAction(content=reply)` submits. `action_type` may also be `probe` or `noop`."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def call(cls, tool: str, /, **arguments: Any) -> Self:
        """A call of one of the task's tools, as in `BugyardAction.call("view", path=".")`."""
        return cls(action_type="tool", tool=tool, arguments=arguments)


class BugyardObservation(wire.Observation, types.Observation):
    """The common fields, and as further attributes the domain's own, such as `buggy_code`."""

    model_config = ConfigDict(extra="allow")

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class BugyardState(wire.State, types.State):
    """Where the episode stands."""


_LOST = "The server has lost the episode, in a restart or by its timeout. Reset again."
Frame = dict[str, Any]
_Sync = SyncEnvClient[BugyardAction, BugyardObservation, BugyardState]


class BugyardEnv(EnvClient[BugyardAction, BugyardObservation, BugyardState]):
    """One session over a WebSocket, for `with` or `async with`. Other options are EnvClient's.

    A refusal raises a BadInputError. An outage behind the gateway is retried for `patience_s`.
    It then raises UnavailableError, as a lost connection or a lost episode does at once.

    With the `session_id` of a `POST /reset` it joins that stored session. It then reconnects, so
    the episode goes on across a restart of the gateway.
    """

    def __init__(
        self,
        base_url: str | None = None,
        *,
        token: str | None = None,
        patience_s: float = 60,
        session_id: str | None = None,
        **options: Any,
    ) -> None:
        if not options.get("provider"):
            base_url = server_url(base_url)
        # The default is shorter than the time that a busy server may take to answer 503.
        options.setdefault("message_timeout_s", 120)
        options["headers"] = token_headers(token) | (options.get("headers") or {})
        self._joined = session_id
        self._has_episode = False
        super().__init__(base_url, **options)
        self._patience_s = patience_s

    def __enter__(self) -> Self:
        super().__enter__()
        return self

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        return self

    def sync(self) -> _Sync:
        return super().sync()

    def _set_base_url(self, base_url: str) -> None:
        super()._set_base_url(base_url)
        if self._joined:
            self._ws_url = f"{self._ws_url}?{urlencode({'session_id': self._joined})}"

    def _step_payload(self, action: BugyardAction) -> Frame:
        return BugyardAction.model_validate(action).model_dump(exclude_defaults=True)

    def _parse_result(self, payload: Frame) -> StepResult[BugyardObservation]:
        outcome = {"reward": payload["reward"], "done": payload["done"]}
        observation = BugyardObservation.model_validate(payload["observation"] | outcome)
        return StepResult(observation, metadata=payload.get("metadata"), **outcome)

    def _parse_state(self, payload: Frame) -> BugyardState:
        return BugyardState.model_validate(payload)

    async def _connect_async(self) -> Self:
        try:
            await super()._connect_async()
        except ConnectionError as error:
            raise _connection_error(error) from None
        return self

    async def _send_and_receive(self, message: Frame) -> Frame:
        """OpenEnv reconnects unasked, to a server that may know nothing of the episode."""
        resumes = self._has_episode and message["type"] in ("step", "state")
        try:
            frame = await self._ask(message)
        except NotFoundError as error:
            if resumes and not str(error).startswith("Unknown tool"):
                raise EpisodeLostError(_LOST) from error
            raise
        if resumes and frame["type"] == "state" and not frame["data"]["record_id"]:
            raise EpisodeLostError(_LOST)
        self._has_episode |= frame["type"] == "observation"
        return frame

    async def _ask(self, message: Frame) -> Frame:
        if self._joined:
            once = message | {"request_id": uuid.uuid4().hex}
            return await retrying(self._patience_s)(self._exchange, once)
        await self._ensure_connected()
        try:
            return await retrying(self._patience_s)(super()._send_and_receive, message)
        except (ConnectionClosed, TimeoutError) as error:
            raise UnavailableError(
                "The connection to the server is lost, and its episode with it. Reset again."
            ) from error

    async def _exchange(self, message: Frame) -> Frame:
        try:
            return await super()._send_and_receive(message)
        except (ConnectionClosed, TimeoutError) as error:
            raise UnavailableError("The connection to the server is lost. Try again.") from error

    async def _receive(self) -> Frame:
        frame = await super()._receive()
        if frame["type"] == "error":
            raise error_for(frame["data"]["status"], frame["data"]["message"])
        return frame


def _connection_error(error: ConnectionError) -> Exception:
    said = re.sub(r"\?session_id=[^:]*", "", str(error))  # It is a secret.
    if not isinstance(error.__cause__, InvalidStatus):
        return UnavailableError(f"{said}. Is `bugyard serve` running there?")
    status = error.__cause__.response.status_code
    advice = "Pass the server's token, or set BUGYARD_TOKEN." if status == 401 else "Check the URL."
    return error_for(status, f"{said}. {advice}")
