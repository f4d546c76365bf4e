"""A motorway's gantries, which charge hauliers by the trip."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="test",
    fleet="a motorway's toll gantries",
    packages="tollbook gantrysum roadtally",
    hosts="gantry plaza ramp",
    formats="ltsv syslog_5424 ruby_logger",
    event="trip",
    accounts="haulier keeper tagholder",
    labels={
        "vehicle": "car coach rigid artic tractor bike",
        "emission": "euro4 euro5 euro6 hybrid electric",
        "lane": "slow middle fast shoulder priority",
        "reader": "tag plate beacon manual satellite",
        "cargo": "empty general livestock hazard oversize",
    },
    outcome="match matched reviewed obscured disputed",
    amounts="metres distance_m",
    durations="travel_s section_s",
    meters="loop_pulses camera_frames",
)
