# Services run submissions, so they hear only the gateway and can open no connection of their own.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bugyard-services
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: bugyard}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: NotIn, values: [gateway]}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: bugyard
              app.kubernetes.io/component: gateway
      ports:
        - {port: 7860}
