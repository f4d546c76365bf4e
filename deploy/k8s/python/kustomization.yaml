resources: [../server]
nameSuffix: -python
labels:
  - includeSelectors: true
    pairs: {app.kubernetes.io/component: python}
images:
  - {name: bugyard, newName: bugyard-python}
