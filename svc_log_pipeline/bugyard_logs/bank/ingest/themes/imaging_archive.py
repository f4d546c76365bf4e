"""A hospital group's archive, which charges clinics for their scans."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="test",
    fleet="a hospital group's imaging archive",
    packages="scanledger pacsusage studysum",
    hosts="pacs archive router",
    formats="python_logging java_logging syslog_5424",
    event="scan",
    accounts="clinic ward practice",
    labels={
        "modality": "ct mri xray ultrasound pet mammo",
        "priority": "routine urgent trauma screening research",
        "body": "head chest spine knee abdomen",
        "transfer": "push pull prefetch import export",
        "packing": "raw lossless lossy rle tiled",
    },
    outcome="ack stored merged rejected truncated",
    amounts="image_kb pixel_kb",
    durations="ingest_ms render_ms",
    meters="tape_blocks index_writes",
)
