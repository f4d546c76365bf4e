spec_version: 1
name: bugyard
version: 0.1.0
description: >-
  Language models learn to find and fix bugs in Python packages, SQL pipelines and log parsers,
  in a workspace with tools or with one answer. Every fix is graded by running it in a sandbox.
type: space
runtime: fastapi
port: 7860

validation:
  execution:
    kind: openenv_ws
    probe_path: deploy/openenv-probe.json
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
    # A session lists its own task's: `probe` and `submit` for one answer, or a workspace's seven.
    declared_tools: [probe, submit, view, search, edit, run, test, debug]
  types:
    tags: [code, debugging, python, sql, logs]
