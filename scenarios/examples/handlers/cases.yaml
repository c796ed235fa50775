# Handlers with one narrow flaw or none, and what every-step must say of each. EveryStepIT runs them,
# and its HandlerCase record explains the keys. A case with no `flaw` must pass.

# Python
mark-then-act:
  subject: handlers/python/mark-then-act.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: "SET seen:ID NX", fault: crash-after, pattern: mark-before-effect}
  also:
    "SET seen:ID NX": [reply-lost]
    INSERT INTO orders: [crash-before, request-lost]
two-commits:
  subject: handlers/python/two-commits.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: INSERT INTO orders, fault: crash-before, pattern: mark-before-effect}
  also:
    INSERT INTO orders: [crash-after, request-lost, reply-lost]
    COMMIT: [crash-before, crash-after, request-lost, reply-lost]
ack-in-transaction:
  subject: handlers/python/ack-in-transaction.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: COMMIT, fault: crash-before, pattern: ack-before-effect}
  also:
    basic.ack: [crash-after]
    COMMIT: [request-lost]
ignored-status:
  subject: handlers/python/ignored-status.yaml
  record: journal
  breaks: [lost]
  flaw: {step: POST /charge, fault: error-before, pattern: ignored-error-reply}
redis-py-resend:
  subject: handlers/python/redis-py-resend.yaml
  record: redis-log
  breaks: [lost]
  flaw: {step: "SET seen:ID NX", fault: reply-lost, pattern: resend-taken-for-duplicate}

# Node
act-then-mark:
  subject: handlers/node/act-then-mark.yaml
  record: postgres-log
  breaks: [duplicated]
  flaw: {step: INSERT INTO orders, fault: crash-after, pattern: effect-before-mark}
  also:
    INSERT INTO orders: [reply-lost]
    INSERT INTO inbox: [crash-before, request-lost]
two-stores:
  subject: handlers/node/two-stores.yaml
  record: redis-log
  breaks: [duplicated]
  flaw: {step: RPUSH effects, fault: crash-after, pattern: effect-before-mark}
  also:
    RPUSH effects: [reply-lost]
    COMMIT: [crash-before, request-lost]
ioredis-resend:
  subject: handlers/node/ioredis-resend.yaml
  record: redis-log
  breaks: [duplicated]
  flaw: {step: "MULTI SET seen:ID; RPUSH effects; EXEC", fault: reply-lost, pattern: blind-resend}
fresh-key:
  subject: handlers/node/fresh-key.yaml
  record: journal
  breaks: [duplicated]
  flaw: {step: POST /charge, fault: error-after, pattern: retry-without-key}
  also:
    POST /charge: [reply-lost]
ack-then-publish:
  subject: handlers/node/ack-then-publish.yaml
  record: journal
  breaks: [lost]
  flaw: {step: basic.publish events/done, fault: crash-before, pattern: ack-before-effect}
  also:
    basic.ack: [crash-after]

# Java
select-then-insert:
  subject: handlers/java/select-then-insert.yaml
  record: postgres-log
  breaks: [duplicated]
  flaw: {step: INSERT INTO orders, fault: overtaken, pattern: check-then-act}
  also:
    INSERT INTO inbox: [overtaken]
    COMMIT: [overtaken]
swallowed-error:
  subject: handlers/java/swallowed-error.yaml
  record: redis-log
  breaks: [lost]
  flaw: {step: "EVAL seen:ID", fault: request-lost, pattern: swallowed-error}

# Habits that could hide a step or a gap.
trusted-lease:
  subject: handlers/python/trusted-lease.yaml
  record: redis-log
  breaks: [duplicated]
  flaw: {step: MULTI, fault: overtaken, pattern: check-then-act}
digest-key:
  subject: handlers/python/digest-key.yaml
  record: redis-log
  breaks: [lost]
  flaw: {step: "SET ...", fault: crash-after, pattern: mark-before-effect}
  also:
    "SET ...": [reply-lost]
    RPUSH effects: [crash-before, request-lost]

# A write to a file cannot be held, so whether a kill comes before it is chance.
ack-then-file:
  subject: handlers/python/ack-then-file.yaml
  record: journal
  breaks: [lost]
  or-passes-with-bound: file

# Correct
inbox: {subject: handlers/python/inbox.yaml, record: postgres-log}
one-connection: {subject: handlers/python/one-connection.yaml, record: postgres-log}
lua-script: {subject: handlers/node/lua-script.yaml, record: redis-log}
outbox-poller: {subject: handlers/node/outbox-poller.yaml, record: journal}
node-shipping: {subject: node-shipping/mended.yaml, record: redis-log}
python-payments: {subject: python-payments/mended.yaml, record: none}
# Its invariant holds the count of applied orders to the stock that was taken.
spring-stock: {subject: spring-stock/mended.yaml, record: none}
reference: {subject: reference, record: redis-log}
reference-sql: {subject: reference-sql, record: none}
reference-forwarder: {subject: reference-forwarder, record: none}
reference-adaptive: {subject: reference-adaptive, record: redis-log}
reference-two-brokers: {subject: reference-two-brokers, record: redis-log}

# Producers, pipelines and several queues
commit-then-publish:
  subject: handlers/python/commit-then-publish.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: basic.publish, fault: crash-before, pattern: commit-before-publish}
  also:
    COMMIT: [crash-after, reply-lost, stopped]
    basic.publish: [request-lost, error-before, stopped]
publish-then-commit:
  subject: handlers/python/publish-then-commit.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: COMMIT, fault: crash-before, pattern: publish-before-commit}
  also:
    basic.publish: [crash-after, reply-lost, error-after, stopped]
    COMMIT: [request-lost, stopped]
reply-then-publish:
  subject: handlers/python/reply-then-publish.yaml
  record: none
  breaks: [lost]
  flaw: {step: basic.publish, fault: crash-before, pattern: reply-before-work}
  also:
    2xx reply: [crash-after]
    basic.publish: [request-lost, error-before]
unconfirmed:
  subject: handlers/python/unconfirmed.yaml
  record: none
  breaks: [lost]
  flaw: {step: basic.publish, fault: crash-before, pattern: publish-without-confirm}
  also:
    2xx reply: [crash-after]
    basic.publish: [request-lost]
confirmed:
  subject: handlers/python/confirmed.yaml
  record: none
polled-outbox:
  subject: handlers/python/polled-outbox.yaml
  record: postgres-log
ack-then-forward:
  subject: handlers/python/ack-then-forward.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: basic.publish, fault: crash-before, pattern: ack-before-effect}
  also:
    basic.ack: [crash-after]
    basic.publish: [request-lost, error-before]
two-queues:
  subject: handlers/python/two-queues.yaml
  record: postgres-log
  breaks: [lost]
  flaw: {step: COMMIT, fault: crash-before, pattern: ack-before-effect}
  also:
    basic.ack: [crash-after]
    INSERT INTO: [crash-before, crash-after, request-lost, reply-lost]
    COMMIT: [request-lost]
