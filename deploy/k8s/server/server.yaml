apiVersion: apps/v1
kind: Deployment
metadata:
  name: bugyard
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: bugyard}
  template:
    metadata:
      labels: {app.kubernetes.io/name: bugyard}
    spec:
      automountServiceAccountToken: false
      # Service links would define BUGYARD_* variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: bugyard
          ports:
            - {name: http, containerPort: 7860}
          # Room for four workers at the 256 MiB that each submission may use.
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {cpu: "2", memory: 1536Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Lets the Service drop this pod before it starts to drain.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: bugyard
spec:
  selector: {app.kubernetes.io/name: bugyard}
  ports:
    - {name: http, port: 7860, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: bugyard
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bugyard}
  minReplicas: 2
  maxReplicas: 32
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
