# RabbitMQ and Redis for the fleet's Deployment, from Harrier's image.
apiVersion: v1
kind: Pod
metadata:
  name: servers
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
    - name: rabbitmq
      image: harrier:local
      command:
        - sh
        - -c
        - echo 'loopback_users = none' >/tmp/rabbitmq.conf && exec /usr/lib/rabbitmq/bin/rabbitmq-server
      env:
        - {name: RABBITMQ_NODENAME, value: rabbit@localhost}
        - {name: RABBITMQ_CONFIG_FILE, value: /tmp/rabbitmq.conf}
        - {name: RABBITMQ_ENABLED_PLUGINS_FILE, value: /tmp/enabled_plugins}
        - {name: RABBITMQ_MNESIA_BASE, value: /tmp/data}
        - {name: RABBITMQ_LOG_BASE, value: /tmp/log}
      readinessProbe:
        tcpSocket: {port: 5672}
        periodSeconds: 1
    - name: redis
      image: harrier:local
      command: [redis-server, --protected-mode, "no", --save, ""]
      readinessProbe:
        tcpSocket: {port: 6379}
        periodSeconds: 1
