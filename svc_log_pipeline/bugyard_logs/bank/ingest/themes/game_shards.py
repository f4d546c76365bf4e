"""An online game that counts its guilds' matches."""

from bugyard_logs.bank.ingest.theme import Theme

THEME = Theme(
    split="train",
    fleet="an online game's match servers",
    packages="matchstats shardtally guildscore",
    hosts="shard realm arena",
    formats="json_lines ruby_logger logfmt",
    event="duel",
    accounts="guild clan squad",
    labels={
        "mode": "ranked casual siege relay draft tutorial",
        "map": "dunes harbour glacier foundry canopy",
        "platform": "pc console handheld cloud phone",
        "league": "bronze silver gold jade master",
        "party": "solo duo trio full bots",
    },
    outcome="ending won lost desync abandoned",
    amounts="points xp",
    durations="played_s match_s",
    meters="sim_ticks net_frames",
)
