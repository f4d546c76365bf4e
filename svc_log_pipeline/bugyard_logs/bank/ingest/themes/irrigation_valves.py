"""A water district that meters what each farm draws."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="validation",
    fleet="a water district's valve controllers",
    packages="waterbook valvetally flowsum",
    hosts="pump canal gate",
    formats="ltsv java_logging",
    event="watering",
    accounts="farm holding grower",
    labels={
        "crop": "almond vine barley citrus cotton fallow",
        "method": "drip pivot flood sprinkler mist",
        "supply": "river bore reservoir recycled rain",
        "licence": "senior junior seasonal traded stock",
        "start": "timer sensor remote manual frost",
    },
    outcome="ending done topped blocked burst",
    amounts="litres drawn_l",
    durations="open_s flow_s",
    meters="pump_wh impeller_turns",
)
