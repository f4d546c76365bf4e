resources: [../server]
nameSuffix: -sql
labels:
  - includeSelectors: true
    pairs: {app.kubernetes.io/component: sql}
images:
  - {name: bugyard, newName: bugyard-sql}
