"""A carrier's sorting machines, which weigh and route each parcel."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="a parcel carrier's sorting machines",
    packages="sortcount hubtally weighbill",
    hosts="sorter belt tunnel",
    formats="java_logging syslog_5424",
    event="parcel",
    accounts="shipper merchant contract",
    labels={
        "service": "economy standard express overnight returns",
        "packaging": "box tube satchel envelope crate pallet",
        "lane": "local national island border airside",
        "handling": "normal fragile chilled liquid battery",
        "induction": "manual robot cage trailer locker",
    },
    outcome="scan sorted rerouted jammed unread",
    amounts="grams weight_g",
    durations="dwell_s transit_s",
    meters="belt_cm motor_turns",
)
