# A consumer that is built on the library, calls drainOnShutdown(), and starts a HealthEndpoint on
# 0.0.0.0:8081. Put your own image and secret in.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  replicas: 10
  selector:
    matchLabels: {app: orders}
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0} # a new pod consumes before an old one stops
  template:
    metadata:
      labels: {app: orders}
    spec:
      # The drain's deadline is 30 s. The rest is for the last acks and the JVM's exit.
      terminationGracePeriodSeconds: 45
      containers:
        - name: consumer
          image: orders:2.3.1 # its entry point must be java itself, or SIGTERM never arrives
          env:
            - name: HARRIER_AMQP_URIS
              valueFrom: {secretKeyRef: {name: orders, key: amqp-uris}}
            - name: REDIS_URL
              valueFrom: {secretKeyRef: {name: orders, key: redis-url}}
          ports:
            - {name: health, containerPort: 8081}
          startupProbe:
            httpGet: {path: /live, port: health}
            periodSeconds: 2
            failureThreshold: 30
          # Fails for a wedged or stopped consumer only. A restart would not mend an outage of the
          # broker or of Redis, and would undo a drain.
          livenessProbe:
            httpGet: {path: /live, port: health}
            periodSeconds: 10
            timeoutSeconds: 3
            failureThreshold: 3
          # Holds a rollout back until the new pod is subscribed. A pod that is offline is not ready.
          readinessProbe:
            httpGet: {path: /ready, port: health}
            periodSeconds: 2
            timeoutSeconds: 2
