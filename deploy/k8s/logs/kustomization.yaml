resources: [../server]
nameSuffix: -logs
labels:
  - includeSelectors: true
    pairs: {app.kubernetes.io/component: logs}
images:
  - {name: bugyard, newName: bugyard-logs}
