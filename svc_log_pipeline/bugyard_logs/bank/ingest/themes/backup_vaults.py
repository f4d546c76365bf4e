"""A backup service that counts what its agents store."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="validation",
    fleet="a backup service's storage nodes",
    packages="vaultusage snapcount keepsum",
    hosts="vault store node",
    formats="logfmt syslog_5424 python_logging",
    event="snapshot",
    accounts="client estate tenant",
    labels={
        "workload": "files database mailbox vm container laptop",
        "method": "full delta synthetic journal clone",
        "retention": "week month quarter year legal",
        "media": "flash disk tape object offsite",
        "cipher": "aes chacha managed custom clear",
    },
    outcome="verdict stored deduped corrupt expired",
    amounts="stored_mb chunks",
    durations="window_s transfer_s",
    meters="head_seeks blocks_written",
)
