"""The Play tab: one visitor, one episode."""

import secrets
from typing import Any, Self

import gradio as gr
from pydantic import BaseModel, ValidationError

from bugyard.web.editors import Editor, editor_for
from bugyard.web.events import Page, Updates, Visit
from bugyard.web.rendering import html_panel, render
from bugyard.web.snippets import Requests
from bugyard_gateway.wire import ActionType, StepReply
from bugyard_gateway.wire.catalogue import TaskEntry
from bugyard_shared.contract import SPLITS
from bugyard_shared.errors import BadInputError

_RANDOM_SEEDS = 100_000


class Seat(BaseModel):
    """The visitor's episode. Their browser keeps it, and sends it with each step."""

    session_id: str
    reset: dict[str, Any]
    domain: str
    original: str

    @classmethod
    def read(cls, kept: str | None) -> Self:
        try:
            return cls.model_validate_json(kept or "")
        except ValidationError as error:
            raise BadInputError("Start an episode first.") from error


class PlayTab:
    def __init__(self, page: Page) -> None:
        self.seat = gr.Textbox(visible=False)
        self._lay_out_choices()
        with gr.Row(elem_id="bench"):
            with gr.Column(scale=5, min_width=320):
                self.problem = html_panel("problem")
            with gr.Column(scale=6, min_width=320):
                self._lay_out_answer()
                self._lay_out_extras()
        self.outputs = [
            *(self.seat, self.task, self.split, self.seed, self.problem, self.status, self.answer),
            *(self.submit_button, self.result, self.probe_code, self.probe_button, self.probed),
            *(self.curl, self.python),
        ]
        self._listen(page)

    def _lay_out_choices(self) -> None:
        with gr.Row(elem_id="choices"):
            # The API judges the task's name, as a restarted UI has forgotten what it offered.
            self.task = gr.Dropdown(
                label="Task", allow_custom_value=True, scale=3, min_width=260, interactive=True
            )
            self.split = gr.Dropdown(list(SPLITS), label="Split", filterable=False, min_width=130)
            self.seed = gr.Textbox("0", label="Seed", max_lines=1, min_width=100)
            self.start_button = gr.Button("Start episode", min_width=140)
            self.random_button = gr.Button("Random seed", min_width=140)

    def _lay_out_answer(self) -> None:
        self.status = html_panel("status")
        self.answer = gr.Code(
            label="Your answer",
            elem_id="answer",
            interactive=True,
            max_lines=24,
            wrap_lines=True,
            buttons=["copy"],
        )
        self.submit_button = gr.Button("Submit", variant="primary", interactive=False)
        self.result = html_panel("result")

    def _lay_out_extras(self) -> None:
        with gr.Accordion("Probe: run an experiment, which costs no attempt", open=False):
            self.probe_code = gr.Code(
                elem_id="probe", interactive=True, lines=3, wrap_lines=True, buttons=[]
            )
            self.probe_button = gr.Button("Run probe", interactive=False)
            self.probed = html_panel("probed")
        with gr.Accordion("The same request from curl or Python", open=False):
            self.curl = _snippet("curl", "shell")
            self.python = _snippet("Python", "python")

    def _listen(self, page: Page) -> None:
        choices, outputs = [self.task, self.split, self.seed], self.outputs
        starts = [self.start_button.click, self.seed.submit, self.task.select, self.split.select]
        page.on(starts, self.start, choices, outputs, busy=self.problem)
        page.on([self.random_button.click], self.shuffle, choices[:2], outputs, busy=self.problem)
        answer, probe = [self.seat, self.answer], [self.seat, self.probe_code]
        page.on([self.submit_button.click], self.submit, answer, outputs, busy=self.status)
        page.on([self.probe_button.click], self.probe, probe, outputs, busy=self.probed)

    async def offer(self, visit: Visit, tasks: list[TaskEntry]) -> Updates:
        """List the tasks, and start on the first."""
        if not tasks:
            raise BadInputError("No service has answered yet. Load this page again in a moment.")
        first = min(tasks, key=lambda task: task.domain != "python").task_id
        choices = [(f"{task.task_id} ({task.domain})", task.task_id) for task in tasks]
        started = await self.start(visit, first, "train", "0")
        return started | {self.task: gr.update(choices=choices, value=first)}

    async def shuffle(self, visit: Visit, task_id: str, split: str) -> Updates:
        seed = str(secrets.randbelow(_RANDOM_SEEDS))
        return await self.start(visit, task_id, split, seed) | {self.seed: seed}

    async def start(self, visit: Visit, task_id: str, split: str, seed: str) -> Updates:
        tasks = {task.task_id: task for task in await visit.api.tasks()}
        split = _split_with_problems(tasks.get(task_id), split)
        reset = {"task_id": task_id, "split": split, "seed": _whole_number(seed)}
        reply = await visit.api.reset(**reset, episode_id="playground")
        # Until a session is named, a client at this process's address that sends no id gets it.
        await visit.api.state(reply.session_id)
        domain = tasks[reply.observation.task_id].domain
        editor = editor_for(domain, reply.observation.model_dump())
        seat = Seat(
            session_id=reply.session_id, reset=reset, domain=domain, original=editor.original
        )
        return {
            self.seat: seat.model_dump_json(),
            self.split: split,
            **self._fresh(editor),
            **self._standing(seat, reply),
            **self._snippets(visit, seat, editor.draft, "submit"),
        }

    async def submit(self, visit: Visit, kept: str, content: str | None) -> Updates:
        seat, content = Seat.read(kept), content or ""
        reply = await visit.api.step(seat.session_id, content)
        result = render("result.html", reply=reply, original=seat.original, content=content)
        snippets = self._snippets(visit, seat, content, "submit")
        return {self.result: result} | self._standing(seat, reply) | snippets

    async def probe(self, visit: Visit, kept: str, content: str | None) -> Updates:
        seat, content = Seat.read(kept), content or ""
        reply = await visit.api.step(seat.session_id, content, "probe")
        output = render("probed.html", output=reply.observation.feedback or "")
        snippets = self._snippets(visit, seat, content, "probe")
        return {self.probed: output} | self._standing(seat, reply) | snippets

    def _fresh(self, editor: Editor) -> Updates:
        return {
            self.answer: gr.update(
                value=editor.draft, language=editor.language, label=editor.label
            ),
            self.probe_code: gr.update(
                value=editor.probe, language=editor.probe_language, label=editor.probe_label
            ),
            self.result: "",
            self.probed: "",
        }

    def _standing(self, seat: Seat, reply: StepReply) -> Updates:
        seen = reply.observation
        template = editor_for(seat.domain, seen.model_dump()).template
        return {
            self.problem: render(template, seen=seen),
            self.status: render("status.html", seen=seen, done=reply.done),
            self.submit_button: gr.update(interactive=not reply.done),
            self.probe_button: gr.update(interactive=seen.probes_left > 0),
        }

    def _snippets(self, visit: Visit, seat: Seat, content: str, kind: ActionType) -> Updates:
        requests = Requests(visit.origin, visit.has_token, seat.reset, content, kind)
        return {self.curl: requests.as_curl(), self.python: requests.as_python()}


def _snippet(label: str, language: Any) -> gr.Code:
    return gr.Code(
        label=label,
        language=language,
        elem_id=f"as-{label.lower()}",
        interactive=False,
        max_lines=14,
        wrap_lines=True,
        show_line_numbers=False,
        buttons=["copy"],
    )


def _split_with_problems(task: TaskEntry | None, wanted: str) -> str:
    """A pack has only one split, which then stands in for any other."""
    filled = [split for split, count in task.splits.items() if count] if task else []
    return wanted if wanted in filled or not filled else filled[0]


def _whole_number(seed: str | None) -> int:
    """The seed is typed as text, as a browser's numbers lose digits past 2**53."""
    try:
        return int(seed or "")
    except ValueError as error:
        raise BadInputError("The seed must be a whole number, such as 0.") from error
