# kubectl apply -k deploy/k8s, after pointing `images` at your registry. See docs/deploying.md.
resources: [gateway, python, sql, logs, network-policy.yaml]
images:
  - {name: bugyard-gateway, newTag: 0.1.0}
  - {name: bugyard-python, newTag: 0.1.0}
  - {name: bugyard-sql, newTag: 0.1.0}
  - {name: bugyard-logs, newTag: 0.1.0}
