"""The web UI: a playground, an episode viewer and a catalogue, as a client of the public API."""
