"""A university's printers, charged to its departments."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="a university's print servers",
    packages="printquota pagetally spoolsum",
    hosts="spool print copier",
    formats="python_logging ruby_logger syslog_5424",
    event="printout",
    accounts="department budget course",
    labels={
        "paper": "a4 a3 letter card poster label",
        "finish": "loose stapled bound punched folded",
        "role": "student staff faculty guest alumni",
        "source": "desktop mobile email scanner usb",
        "colour": "mono grey draft full photo",
    },
    outcome="state printed held misfed cancelled",
    amounts="toner_mg ink_ul",
    durations="raster_ms spool_ms",
    meters="drum_turns fuser_cycles",
)
