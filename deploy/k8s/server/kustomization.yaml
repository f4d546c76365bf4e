# What the gateway and the services have in common. Each of their folders renames it.
resources: [server.yaml]
