"""A studio that charges each production for its rendered frames."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="test",
    fleet="an animation studio's render nodes",
    packages="framecost renderbook farmsum",
    hosts="blade render node",
    formats="python_logging json_lines ruby_logger",
    event="frame",
    accounts="show production sequence",
    labels={
        "layer": "beauty shadow depth matte volume crowd",
        "engine": "path raster hybrid toon preview",
        "quality": "draft review final trailer print",
        "dept": "lighting effects layout comp groom",
        "licence": "owned rented burst student trial",
    },
    outcome="exit rendered resumed crashed evicted",
    amounts="samples output_kb",
    durations="render_s cpu_s",
    meters="texture_mb psu_wh",
)
