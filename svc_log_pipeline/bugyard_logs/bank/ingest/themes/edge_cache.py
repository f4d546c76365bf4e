"""A content network that bills its customers for what its edge serves."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="a content network's edge caches",
    packages="edgecount cdnusage egress",
    hosts="edge pop cache",
    formats="ltsv logfmt json_lines",
    event="request",
    accounts="customer site zone",
    labels={
        "content": "video image script font feed archive",
        "cache": "hit miss stale bypass refresh",
        "region": "emea apac latam nordic pacific",
        "plan": "free starter team scale legacy",
        "agent": "browser crawler player sdk monitor",
    },
    outcome="status 200 304 502 504",
    amounts="bytes body_bytes sent_bytes",
    durations="took_ms upstream_ms",
    meters="disk_reads nic_packets",
)
