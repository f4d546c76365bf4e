"""A payment switch that totals each merchant's authorisations."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="test",
    fleet="a card payment switch",
    packages="settlesum authtally switchbook",
    hosts="auth switch acquirer",
    formats="java_logging ltsv",
    event="payment",
    accounts="merchant outlet terminal",
    labels={
        "entry": "chip tap swipe online keyed wallet",
        "product": "debit credit prepaid business fuel",
        "trade": "grocery travel dining pharmacy charity",
        "issuer": "domestic regional overseas private virtual",
        "check": "pin signature otp biometric none",
    },
    outcome="response approved partial declined timeout",
    amounts="cents amount_minor",
    durations="issuer_ms roundtrip_ms",
    meters="hsm_ops journal_bytes",
)
