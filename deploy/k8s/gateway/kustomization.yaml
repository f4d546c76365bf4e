resources: [../server]
nameSuffix: -gateway
labels:
  - includeSelectors: true
    pairs: {app.kubernetes.io/component: gateway}
images:
  - {name: bugyard, newName: bugyard-gateway}
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: bugyard
      spec:
        template:
          spec:
            containers:
              - name: server
                # A gateway is one event loop, so it cannot use more than one CPU.
                resources:
                  requests: {cpu: "1", memory: 512Mi}
                  limits: {cpu: "1", memory: 1Gi}
                env:
                  - name: BUGYARD_SERVICE_URLS
                    value: http://bugyard-python:7860,http://bugyard-sql:7860,http://bugyard-logs:7860
                  - name: BUGYARD_IMPLICIT_SESSIONS
                    value: "false"
                  # 24 gateways, and a quarter more during a rollout, then stay within PostgreSQL's
                  # default of 100 connections.
                  - name: BUGYARD_DATABASE_CONNECTIONS
                    value: "3"
                  - name: BUGYARD_DATABASE_URL
                    valueFrom:
                      secretKeyRef: {name: bugyard-secrets, key: database-url}
                  - name: BUGYARD_TOKEN
                    valueFrom:
                      secretKeyRef: {name: bugyard-secrets, key: token}
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/maxReplicas, value: 24}
