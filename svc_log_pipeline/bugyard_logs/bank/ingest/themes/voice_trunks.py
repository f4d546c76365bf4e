"""A telephone carrier that rates the calls on its trunks."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="a telephone carrier's switches",
    packages="callrating trunkstats cdrsum",
    hosts="sbc switch trunk",
    formats="syslog_5424 ltsv java_logging",
    event="call",
    accounts="subscriber reseller pbx",
    labels={
        "destination": "landline mobile tollfree premium satellite emergency",
        "codec": "opus alaw ulaw g729 amr",
        "direction": "inbound outbound forward transit callback",
        "tariff": "payg bundle wholesale office roaming",
        "carrier": "north coast metro summit delta",
    },
    outcome="release answered voicemail congested dropped",
    amounts="rtp_packets media_kb",
    durations="talk_s billed_s",
    meters="dsp_frames sip_messages",
)
