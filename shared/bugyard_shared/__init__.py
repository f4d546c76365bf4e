"""What the gateway and the services share: contract, service factory, sandbox and packs."""
