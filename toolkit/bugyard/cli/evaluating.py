"""`bugyard eval`, `bugyard report`, and the command line of `inference.py`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Exit, Option, Typer

from bugyard.cli import options
from bugyard.cli.options import AsJson, DifficultyName, Packs, SplitName, Tasks
from bugyard.extras import require_extra
from bugyard_shared.errors import BadInputError

if TYPE_CHECKING:
    from bugyard.evaluation.endpoint import Endpoint
    from bugyard.evaluation.results import AgentSettings

_BASE_URL = "https://router.huggingface.co/v1"
_MODEL = "Qwen/Qwen2.5-72B-Instruct"
_PROBLEMS = 20

AgentName = Annotated[
    Literal["model", "oracle", "noop"],
    Option("--agent", help="Who answers. oracle and noop need no model."),
]
Model = Annotated[str, Option("--model", envvar="MODEL_NAME", help="The model's name.")]
BaseUrl = Annotated[
    str, Option("--base-url", envvar="API_BASE_URL", help="An OpenAI-compatible endpoint.")
]
KeyVariable = Annotated[
    str | None,
    Option(
        "--api-key-env",
        metavar="NAME",
        help="The variable that holds the key. [API_KEY, OPENAI_API_KEY or HF_TOKEN]",
    ),
]
MaxTokens = Annotated[int, Option("--max-tokens", min=1, help="The longest reply.")]
ExtraBody = Annotated[
    str, Option("--extra-body", metavar="JSON", help="More request fields. null drops one.")
]
Timeout = Annotated[
    float, Option("--timeout", min=0.01, metavar="SECONDS", help="How long to wait for a reply.")
]
Retries = Annotated[int, Option("--retries", min=0, help="Retries after a 429, 5xx or timeout.")]
Url = Annotated[
    str | None,
    Option(
        "--url",
        envvar=["BUGYARD_URL", "SQL_DEBUG_URL"],
        help="A Bugyard server. Without one, a private server starts.",
    ),
]
InSplit = Annotated[SplitName | None, Option("--split", help="[test, or a pack's own]")]
Problems = Annotated[int, Option("--problems", "--limit", min=1, help="Problems for each task.")]
Seed = Annotated[int, Option("--seed", help="Chooses the problems and seeds the model.")]
Concurrency = Annotated[
    int, Option("--concurrency", min=1, max=1000, help="Episodes played at once.")
]


def evaluate(
    agent: AgentName = "model",
    model: Model = _MODEL,
    base_url: BaseUrl = _BASE_URL,
    key_variable: KeyVariable = None,
    tasks: Tasks = None,
    split: InSplit = None,
    difficulty: Annotated[DifficultyName | None, Option(help="Only this difficulty.")] = None,
    categories: options.Categories = None,
    levels: options.Levels = None,
    problem_ids: options.ProblemIds = None,
    id_files: options.ProblemIdFiles = None,
    problems: Annotated[
        int | None,
        Option("--problems", "--limit", min=1, help="Problems for each task. [20, or all listed]"),
    ] = None,
    every_problem: Annotated[bool, Option("--all", help="Every problem of the split.")] = False,
    samples: Annotated[int, Option(min=1, max=1000, help="Episodes for each problem.")] = 1,
    seed: Seed = 0,
    hints: Annotated[bool, Option(help="Put hints in the prompts.")] = True,
    tools: Annotated[
        bool, Option("--tools", help="Offer probe and submit in the tasks with one answer.")
    ] = False,
    text_calls: Annotated[
        bool, Option("--text-calls", help="Have calls written as text, and send no `tools`.")
    ] = False,
    max_attempts: Annotated[int | None, Option(min=1, help="Lower the attempts.")] = None,
    max_probes: Annotated[int | None, Option(min=0, help="Lower the probes.")] = None,
    max_calls: Annotated[int | None, Option(min=0, help="Lower a workspace's calls.")] = None,
    temperature: Annotated[
        float | None, Option(min=0, max=100, help="[0 for one sample, 0.8 for more]")
    ] = None,
    max_tokens: MaxTokens = 2048,
    system: Annotated[str | None, Option(help="A system message.")] = None,
    extra_body: ExtraBody = "{}",
    concurrency: Concurrency = 8,
    timeout_s: Timeout = 600,
    retries: Retries = 8,
    url: Url = None,
    packs: Packs = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The result file. [a name in runs/]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score a model. The same command resumes a run, and more problems or samples grow it."""
    from bugyard.evaluation import sitting
    from bugyard.evaluation.job import Job
    from bugyard.evaluation.results import Selection

    listed = sorted(options.problem_ids(problem_ids, id_files))
    category, *more_categories = sorted(set(categories or ())) or [""]
    selection = Selection(
        tasks=options.task_ids(tasks),
        split=split,
        difficulty=difficulty,
        category=category or None,
        more_categories=more_categories,
        levels=sorted(set(levels or ())),
        problem_ids=listed,
        problems=None if every_problem else problems or (None if listed else _PROBLEMS),
        samples=samples,
        seed=seed,
        hints=hints,
        max_attempts=max_attempts,
        max_probes=max_probes,
        max_calls=max_calls,
    )
    if temperature is None:
        temperature = 0.0 if samples == 1 else 0.8
    connection = (base_url, key_variable, extra_body, timeout_s, retries)
    settings, endpoint = _agent(
        agent,
        connection,
        model=model,
        temperature=temperature,
        max_tokens=max_tokens,
        system=system,
        tools=tools,
        text_calls=text_calls,
    )
    job = Job(settings, endpoint, selection, url, packs, concurrency)
    raise Exit(sitting.evaluate(job, out, as_json=as_json))


def report(
    runs: Annotated[
        list[Path], Argument(metavar="RUN...", help="Result files. The first is the baseline.")
    ],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The page to write. [the last RUN, as .html]")
    ] = None,
    transcripts: Annotated[int, Option(min=0, help="The most episodes shown for a run.")] = 500,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of the path.")] = False,
) -> None:
    """Compare runs, and write one HTML page with their scores, plots and transcripts."""
    require_extra("eval", "jinja2")
    from bugyard.evaluation import report

    report.report(runs, out, transcripts, as_json=as_json)


inference = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@inference.command()
def _inference(
    agent: AgentName = "model",
    model: Model = _MODEL,
    base_url: BaseUrl = _BASE_URL,
    key_variable: KeyVariable = None,
    tasks: Tasks = None,
    split: InSplit = None,
    problems: Problems = 1,
    seed: Seed = 0,
    max_tokens: MaxTokens = 1024,
    extra_body: ExtraBody = "{}",
    concurrency: Concurrency = 9,
    timeout_s: Timeout = 120,
    retries: Retries = 4,
    url: Url = None,
    packs: Packs = None,
) -> None:
    """Run a model over every task, and print [START], [STEP] and [END] records."""
    from bugyard.evaluation.harness import run_inference
    from bugyard.evaluation.job import Job
    from bugyard.evaluation.results import Selection

    def make_job() -> Job:
        selection = Selection(
            tasks=options.task_ids(tasks), split=split, problems=problems, seed=seed
        )
        connection = (base_url, key_variable, extra_body, timeout_s, retries)
        settings, endpoint = _agent(
            agent,
            connection,
            hf_token_first=True,
            model=model,
            temperature=0.0,
            max_tokens=max_tokens,
        )
        return Job(settings, endpoint, selection, url, packs, concurrency)

    raise Exit(run_inference(model if agent == "model" else agent, make_job))


def _agent(
    name: str,
    connection: tuple[str, str | None, str, float, int],
    *,
    hf_token_first: bool = False,
    **settings: Any,
) -> tuple["AgentSettings", "Endpoint | None"]:
    from bugyard.evaluation.endpoint import Endpoint
    from bugyard.evaluation.results import AgentSettings

    if name != "model":
        return AgentSettings(agent=name, model=name), None
    if not settings["model"].strip():
        raise BadInputError("The model's name is empty. Set MODEL_NAME or --model.")
    endpoint = Endpoint.load(*connection, hf_token_first=hf_token_first)
    return AgentSettings(agent=name, extra_body=endpoint.public_extra_body, **settings), endpoint
