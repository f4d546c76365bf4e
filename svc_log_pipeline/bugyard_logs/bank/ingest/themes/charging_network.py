"""Chargers for electric vehicles, billed to the fleets that use them."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="test",
    fleet="a network of vehicle chargers",
    packages="chargebook plugtally kwhsum",
    hosts="charger bay depot",
    formats="json_lines syslog_5424 logfmt",
    event="session",
    accounts="fleet operator cardholder",
    labels={
        "plug": "ccs type2 chademo nacs pantograph",
        "vehicle": "car van bus truck scooter taxi",
        "payment": "app rfid card roaming voucher",
        "tariff": "flat offpeak green member staff",
        "spot": "street garage motorway retail hotel",
    },
    outcome="stop full unplugged tripped overheated",
    amounts="energy_wh delivered_wh",
    durations="plugged_s charge_s",
    meters="grid_pulses fan_turns",
)
