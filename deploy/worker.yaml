apiVersion: apps/v1
kind: Deployment
metadata:
  name: ordimap-worker
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker}
    spec:
      # A worker hands its jobs back on SIGTERM; it does not wait for them.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: ordimap
          args: [worker]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: ordimap, key: redis-password}
            - name: ORDIMAP_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@ordimap-redis
            # A worker submits the maps of studies, under their tenants' quotas.
            - name: ORDIMAP_API_KEYS
              valueFrom:
                secretKeyRef: {name: ordimap, key: api-keys, optional: true}
            - name: ORDIMAP_TENANTS
              valueFrom:
                secretKeyRef: {name: ordimap, key: tenants, optional: true}
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {cpu: "2", memory: 8Gi}
          # A worker that has lost Redis is not ready, but restarting it would cost its jobs.
          readinessProbe:
            exec: {command: [sh, -c, "find /tmp/ready -mmin -1 | grep -q ."]}
            timeoutSeconds: 5
          startupProbe:
            exec: {command: [test, -e, /tmp/ready]}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            exec: {command: [sh, -c, "find /tmp/ready.alive -mmin -1 | grep -q ."]}
            timeoutSeconds: 5
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
---
# Needs this metric from an external metrics provider; see docs/operating.md.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ordimap-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ordimap-worker}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    # One metric for queued and running jobs: of several, the autoscaler takes only the largest.
    - type: External
      external:
        metric: {name: ordimap_workers_wanted}
        target: {type: AverageValue, averageValue: "1"}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600
