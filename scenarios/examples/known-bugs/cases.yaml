# Public bugs in RabbitMQ clients. The same service must fail on the bad release, and pass on the
# fixed one. KnownBugsIT runs them, and its Bug record explains the keys.

# The worker sends no heartbeats while it drains, so the broker gives its task to another.
# https://github.com/celery/celery/issues/5998
celery-drain:
  subject: python/celery
  bad: 5.6.0
  fixed: 5.6.1
  scenario: slow-drain
  breaks: [duplicated, redelivered]
  logs: missed heartbeats from client

# An async actor's TimeoutError is taken for that of the thread which waits for it, again and again.
# https://github.com/Bogdanp/dramatiq/issues/791
dramatiq-timeout:
  subject: python/dramatiq
  bad: 2.0.0
  fixed: 2.0.1
  scenario: never-acks
  set: {expect.progress-within: 2s}
  breaks: [remaining, progress-within]

# The channel has only a weak reference to the queue, so a reconnect finds no consumer to restore.
# https://github.com/mosquito/aio-pika/issues/594
aio-pika-reconnect:
  subject: python/aio-pika
  bad: 9.5.4
  fixed: 9.5.5
  scenario: connection-reset
  set: {expect.resumes-within: 2s, expect.progress-within: 2s}
  breaks: [resumes-within, remaining, progress-within]
  # A handler that was running at the reset may have had its effect, and never its ack.
  may-break: [leftover]
  logs: Reconnected to the broker

# An iterator that closes requeues its buffer with a multiple nack, which covers running work too.
# https://github.com/mosquito/aio-pika/issues/630
aio-pika-iterator:
  subject: python/aio-pika
  bad: 9.4.1
  fixed: 9.4.2
  scenario: known-bugs/scenarios/stop-with-prefetch.yaml
  breaks: [duplicated]
  logs: unknown delivery tag

# The shutdown hook closes the connection under running handlers.
# https://github.com/golevelup/nestjs/issues/688
nestjs-shutdown:
  subject: node/nestjs-rabbitmq
  bad: 5.0.0
  fixed: 5.1.0
  scenario: slow-drain
  set: {work: 1s}
  breaks: [duplicated, redelivered]

# A message that cannot be converted gets a multiple nack, which covers running work too.
# https://github.com/spring-projects/spring-amqp/issues/1409
spring-async-nack:
  subject: java/spring-rabbit
  bad: 2.4.0
  fixed: 2.4.1
  scenario: known-bugs/scenarios/poison-among-running.yaml
  breaks: [duplicated]
  logs: unknown delivery tag

# After a recovery, the ack of the old channel's last delivery goes out with tag 0.
# https://github.com/rabbitmq/rabbitmq-java-client/pull/343
java-stale-ack:
  subject: java/amqp-client
  bad: 5.1.2
  fixed: 5.2.0
  scenario: known-bugs/scenarios/reset-in-slow-handler.yaml
  breaks: [resumes-within, remaining, leftover, progress-within]
  logs: unknown delivery tag 0

# The same for a multiple ack, where tag 0 acks all that the new channel holds. The next ack is
# then for a delivery that the broker no longer knows.
# https://github.com/rabbitmq/rabbitmq-java-client/issues/395
java-stale-multiple-ack:
  subject: java/amqp-client
  bad: 5.4.2
  fixed: 5.4.3
  scenario: known-bugs/scenarios/reset-in-slow-handler.yaml
  breaks: [leftover, progress-within]
  logs: unknown delivery tag 20
