"""The web UI as an ASGI application.

It keeps nothing between events: the browser holds the episode's session id and the token. So no
event needs Gradio's queue or an open stream, and a restart loses no episode.
"""

from pathlib import Path

import gradio as gr
from fastapi import FastAPI
from starlette.types import ASGIApp

from bugyard.web.episodes import EpisodesTab
from bugyard.web.events import Page, Updates, Visit
from bugyard.web.gate import MOUNT, Gate
from bugyard.web.play import PlayTab
from bugyard.web.rendering import html_panel, render
from bugyard_gateway.wire import UnauthorizedError

_STYLE = Path(__file__).parent / "page" / "style.css"
# Gradio copies the page's layout for each browser tab, and by default keeps 10,000 copies.
_LAYOUTS_KEPT = 100


def create_web_app() -> ASGIApp:
    """The UI, under `/web`, for the server at BUGYARD_URL."""
    with gr.Blocks(title="Bugyard", analytics_enabled=False, fill_width=True) as blocks:
        _Layout(blocks)
    blocks.state_session_capacity = _LAYOUTS_KEPT
    app = gr.mount_gradio_app(
        FastAPI(openapi_url=None),
        blocks,
        MOUNT,
        theme=_theme(),
        css_paths=_STYLE,
        footer_links=[],
        show_error=False,
        ssr_mode=False,
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
        pwa=False,
    )
    return Gate(app)


def _theme() -> gr.Theme:
    """Fonts that Gradio ships. Its files for weight 600 lack most letters."""
    font, mono = (
        [gr.themes.LocalFont(name, weights=(400, 700)), gr.themes.Font(fallback)]
        for name, fallback in [("IBM Plex Sans", "sans-serif"), ("IBM Plex Mono", "monospace")]
    )
    return gr.themes.Default(primary_hue="emerald", neutral_hue="stone", font=font, font_mono=mono)


class _Layout:
    def __init__(self, blocks: gr.Blocks) -> None:
        html_panel("masthead", render("masthead.html"))
        with gr.Row(visible=False, equal_height=True) as self.lock:
            token = gr.Textbox(
                label="Token", type="password", info="This server needs its BUGYARD_TOKEN.", scale=4
            )
            unlock = gr.Button("Use this token", variant="primary")
        page = Page(token, html_panel("notice"))
        with gr.Tabs():
            with gr.Tab("Play"):
                self.play = PlayTab(page)
            with gr.Tab("Episodes") as tab:
                self.episodes = EpisodesTab(page, tab)
            with gr.Tab("Catalogue"):
                self.catalogue = html_panel("catalogue")
        outputs = [self.lock, self.catalogue, self.episodes.task, *self.play.outputs]
        page.on([blocks.load, token.submit, unlock.click], self.open, [], outputs)

    async def open(self, visit: Visit) -> Updates:
        """Fill the page in and start an episode, or ask for the token."""
        try:
            tasks = await visit.api.tasks()
        except UnauthorizedError:
            problem = "That is not this server's token." if visit.has_token else ""
            return {self.lock: gr.update(visible=True)} | visit.page.say(problem)
        return {
            self.lock: gr.update(visible=False),
            self.catalogue: render("catalogue.html", tasks=tasks),
            **self.episodes.offer(tasks),
            **await self.play.offer(visit, [task for task in tasks if not task.workspace]),
        }
