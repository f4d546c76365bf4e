"""A gateway that meters calls to language models."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="an inference service's gateways",
    packages="tokenmeter inferusage gatecount",
    hosts="gpu infer gate",
    formats="json_lines python_logging",
    event="completion",
    accounts="workspace apikey org",
    labels={
        "model": "nano mini base large vision coder",
        "endpoint": "chat embed rerank batch moderate",
        "tier": "trial build growth research internal",
        "client": "python node curl java playground",
        "cache": "cold warm pinned partial off",
    },
    outcome="finish stop length overloaded filtered",
    amounts="tokens total_tokens",
    durations="latency_ms decode_ms",
    meters="gpu_joules kv_pages",
)
