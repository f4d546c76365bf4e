"""A mail provider that counts what each sender relays."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="an outbound mail service's relays",
    packages="relaystats mailcount postroom",
    hosts="mx relay smtp",
    formats="syslog_5424 logfmt",
    event="message",
    accounts="sender domain tenant",
    labels={
        "stream": "receipts alerts digest promo invites resets",
        "provider": "webmail corporate campus carrier hosted",
        "pool": "shared dedicated warmup overflow trial",
        "auth": "dkim spf both arc unsigned",
        "encoding": "plain html mixed calendar signed",
    },
    outcome="result sent relayed bounced refused",
    amounts="size mime_bytes",
    durations="delay_ms handshake_ms",
    meters="spool_blocks dns_lookups",
)
