spec_version: 1
name: bugyard
version: 0.1.0
description: Language models learn to debug Python functions, SQL queries and log parsers.
type: space
runtime: fastapi
port: 7860

validation:
  reward:
    range: [0.0, 1.0]
    oracle_tolerance: 0.0
    # The reference scores 1, and an answer that repairs nothing scores 0.5 at most.
    floor_margin: 0.5
  resources:
    cpu: 2
    memory_mb: 2048
    disk_mb: 2048
    episode_timeout_s: 300
  capabilities:
    verifier:
      kind: reward_channel
    task_api: true
    declared_tools: [probe, submit]
  types:
    tags: [code, debugging, python, sql, logs]
