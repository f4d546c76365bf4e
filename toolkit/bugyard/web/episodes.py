"""The Episodes tab: what agents did."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import gradio as gr

from bugyard.api import ModelT
from bugyard.web.charts import hardest, timeline
from bugyard.web.events import Page, Updates, Visit
from bugyard.web.rendering import html_panel, render
from bugyard_gateway.wire import ForbiddenError, UnauthorizedError
from bugyard_gateway.wire.catalogue import TaskEntry
from bugyard_gateway.wire.history import EpisodeDetail, EpisodePage, EpisodeStats, StoredStep
from bugyard_shared.contract import Verdict
from bugyard_shared.extraction import candidates

_PAGE_SIZE = 15
_ANY = ("any", "")
_SHOW_REPLAY = "() => document.getElementById('replay').scrollIntoView({block: 'start'})"


class Turn(NamedTuple):
    step: StoredStep
    previous: str
    """The answer that stood before the step."""


class EpisodesTab:
    def __init__(self, page: Page, tab: gr.Tab) -> None:
        with gr.Row(elem_id="filters"):
            self.task = gr.Dropdown([_ANY], label="Task played", allow_custom_value=True, scale=2)
            verdicts = [_ANY, *((verdict.value, verdict.value) for verdict in Verdict)]
            verdict = gr.Dropdown(verdicts, label="Verdict", filterable=False, min_width=140)
            lowest = gr.Number(0, label="Score from", step=0.1, min_width=100)
            highest = gr.Number(1, label="Score to", step=0.1, min_width=100)
            refresh = gr.Button("Refresh", min_width=120)
        self.charts = html_panel("charts")
        self.listing = html_panel("listing")
        self.replay = html_panel("replay")
        filters = [self.task, verdict, lowest, highest]
        changes = [self.task.select, verdict.select, lowest.change, highest.change]
        triggers = [tab.select, refresh.click, *changes]
        # The list comes by itself, so that it does not wait for the slower statistics.
        page.on(triggers, self.first_page, filters, [self.listing], latest=True)
        page.on(triggers, self.plot, filters, [self.charts], busy=self.charts, latest=True)
        page.on([self.listing.click], self.choose, filters, [self.listing, self.replay])
        self.replay.change(None, js=_SHOW_REPLAY)

    def offer(self, tasks: list[TaskEntry]) -> Updates:
        return {self.task: gr.update(choices=[_ANY, *((t.task_id, t.task_id) for t in tasks)])}

    async def first_page(self, visit: Visit, *filters: Any) -> Updates:
        return await self._list(visit, filters, before="")

    async def plot(self, visit: Visit, *filters: Any) -> Updates:
        stats = await _fetch(visit, EpisodeStats, f"/episodes/stats?{_query(filters)}")
        plots = {"timeline": timeline(stats.over_time), "hardest": hardest(stats.by_category)}
        return {self.charts: render("charts.html", stats=stats, **plots)}

    async def choose(self, visit: Visit, *filters: Any) -> Updates:
        """Turn to another page, or replay an episode."""
        kind, _, episode_id = visit.clicked.partition(":")
        if kind == "before":
            return await self._list(visit, filters, before=episode_id)
        episode = await _fetch(visit, EpisodeDetail, f"/episodes/{quote(episode_id, safe='')}")
        return {self.replay: render("replay.html", episode=episode, turns=list(_turns(episode)))}

    async def _list(self, visit: Visit, filters: tuple[Any, ...], before: str) -> Updates:
        query = _query(filters, before=before, limit=_PAGE_SIZE)
        page = await _fetch(visit, EpisodePage, f"/episodes?{query}")
        return {self.listing: render("listing.html", page=page, is_first=not before)}


async def _fetch(visit: Visit, model: type[ModelT], path: str) -> ModelT:
    """Ask for stored episodes, unless the visitor could not have asked for them directly."""
    if not visit.may_view:
        raise ForbiddenError(
            "Stored episodes hold other people's work. They are shown only on a loopback server, "
            "or to those who have its BUGYARD_TOKEN, and this server has none."
        )
    try:
        return await visit.api.call(model, path)
    except UnauthorizedError as error:
        raise UnauthorizedError("Type the server's token to see stored episodes.") from error


def _query(filters: tuple[Any, ...], **more: Any) -> str:
    given = dict(zip(("task", "verdict", "min_score", "max_score"), filters, strict=True)) | more
    return urlencode({name: value for name, value in given.items() if value not in (None, "")})


def _turns(episode: EpisodeDetail) -> Iterator[Turn]:
    # The starter is a whole reply, so its code may be in a fence, as an answer's never is.
    answer = next(iter(candidates(episode.starter)), "")
    for step in episode.steps:
        yield Turn(step, answer)
        answer = answer if step.answer is None else step.answer
