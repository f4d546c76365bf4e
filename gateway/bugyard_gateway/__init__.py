"""The gateway: the OpenEnv protocol, episodes and their store."""
