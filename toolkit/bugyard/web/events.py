"""Answering a visitor's clicks, with that visitor's rights and no others."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import gradio as gr
from gradio.blocks import Block

from bugyard.api import Api
from bugyard.web.rendering import render
from bugyard_gateway.access import MAY_VIEW_HEADER
from bugyard_shared.errors import BugyardError

Updates = dict[Block, Any]
"""New values for some of an event's outputs."""

_PATIENCE_S = 5


@lru_cache(maxsize=32)
def _api(token: str) -> Api:
    """`token` is never None, which would mean this process's own BUGYARD_TOKEN."""
    return Api(token=token, patience_s=_PATIENCE_S)


@dataclass(frozen=True)
class Visit:
    """One event from one visitor."""

    page: "Page"
    api: Api
    has_token: bool
    may_view: bool
    """Whether the gateway would show stored episodes to the visitor's own address."""
    origin: str
    """The server's URL as the visitor's browser knows it."""
    clicked: str
    """The `data-choice` of what was clicked in an HTML panel."""


@dataclass(frozen=True)
class Page:
    """The parts of the page that every event uses."""

    token: gr.Textbox
    notice: gr.HTML

    def say(self, problem: str) -> Updates:
        return {self.notice: render("notice.html", problem=problem)}

    def on(
        self,
        triggers: Sequence[Any],
        answer: Callable[..., Awaitable[Updates]],
        inputs: Sequence[Block],
        outputs: Sequence[Block],
        *,
        busy: gr.HTML | None = None,
        latest: bool = False,
    ) -> None:
        """Call `answer` with the visit and the inputs' values. A refusal becomes the notice.

        A trigger that comes while it runs is dropped, or with `latest` answered afterwards.
        """

        async def handle(request: gr.Request, event: gr.EventData, *values: Any) -> Updates:
            token, *given = values
            try:
                return self.say("") | await answer(self._visit(request, event, token), *given)
            except BugyardError as error:
                return self.say(str(error))

        gr.on(
            triggers,
            handle,
            [self.token, *inputs],
            [self.notice, *outputs],
            queue=False,
            trigger_mode="always_last" if latest else "once",
            api_visibility="undocumented",
            show_progress="minimal" if busy else "hidden",
            show_progress_on=busy,
        )

    def _visit(self, request: gr.Request, event: gr.EventData, token: str | None) -> Visit:
        api = _api(token or "")
        return Visit(
            page=self,
            api=api,
            has_token=bool(token),
            may_view=MAY_VIEW_HEADER in request.headers,
            origin=request.headers.get("origin", api.url),
            clicked=str(event.choice) if isinstance(event.target, gr.HTML) else "",
        )
