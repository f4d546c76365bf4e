"""A continuous integration service that charges teams for their jobs."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="a build farm's runners",
    packages="farmusage buildstats runnerlog",
    hosts="runner builder agent",
    formats="json_lines logfmt ruby_logger",
    event="job",
    accounts="team project org",
    labels={
        "trigger": "push merge nightly manual tag retry",
        "image": "alpine debian windows macos android",
        "stage": "lint compile unit package deploy",
        "size": "small medium large xlarge metal",
        "queue": "default urgent batch spot canary",
    },
    outcome="conclusion passed cached failed aborted",
    amounts="artifact_kb upload_kb",
    durations="run_s wall_s",
    meters="layer_pulls scratch_mb",
)
