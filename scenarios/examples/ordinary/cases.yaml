# Services with everyday habits, and the right result for each. OrdinaryServicesIT runs them, and
# its Case record explains the keys. A case with no `breaks`, `verdict` or `refused` must pass.

# Other subscriptions beside the work queue
control-first: {subject: python/control-first, scenario: steady, lacks-findings: [auto-ack, unlimited-prefetch], quick: true}
unacked-broadcast: {subject: python/announces, scenario: steady, set: {consumers: 2, expect.progress-within: 3s}}
cache-listener: {subject: python/cache-listener, scenario: steady, set: {expect.max-deliveries: 1}}
cache-listener-crash: {subject: python/cache-listener, scenario: crash-before-ack, breaks: [duplicated], quick: true}
reply-queue-crash:
  subject: python/asks-price
  scenario: crash-before-ack
  breaks: [duplicated]
  lacks-findings: [auto-ack, unlimited-prefetch]
two-stages: {subject: python/two-stages, scenario: steady, set: {work: 40ms}, quick: true}

# Frameworks
celery: {subject: python/celery, scenario: steady, lacks-findings: [auto-ack], quick: true}
celery-reset:
  subject: python/celery-definitions
  scenario: reset
  set: {work: 60ms, load.trickle: 10/s}
  breaks: [duplicated]
celery-early-ack:
  subject: python/celery-early-ack
  scenario: crash-after-ack
  set: {work: 200ms, load.rate: 8/s, load.trickle: 4/s}
  breaks: [lost]
  has-findings: [ack-before-effect]
  lacks-findings: [auto-ack]
aio-pika-reset: {subject: python/aio-pika, scenario: reset, quick: true}
# With auto-ack nothing is timed, and an expectation that cannot be judged allows no pass.
nest-by-npm: {subject: node/nest, scenario: steady, set: {expect.untimed: any}, has-findings: [auto-ack]}
nest-crash: {subject: node/nest-acks, scenario: crash-before-ack, breaks: [duplicated], quick: true}

# What a start or a stop does to the queue
redeclare: {subject: python/redeclare, scenario: restart}
purge-steady: {subject: python/purge, scenario: steady, set: {consumers: 2}}
purge-restart: {subject: python/purge, scenario: restart, breaks: [lost]}
# Whether a publish meets the few milliseconds without a queue is chance.
delete-restart: {subject: python/delete, scenario: restart, set: {expect.unroutable: any}, breaks: [lost]}
auto-delete-steady: {subject: python/auto-delete, scenario: steady}
auto-delete-restart: {subject: python/auto-delete, scenario: restart, breaks: [lost, unroutable]}
unbind: {subject: python/unbind, scenario: restart, set: {consumers: 2}, breaks: [unroutable], quick: true}
delete-exchange: {subject: python/delete-exchange, scenario: restart, breaks: [unroutable]}

# Several queues
two-queues-reset: {subject: python/refunds, scenario: reset}
second-queue-forgotten:
  subject: python/refunds-forgotten
  scenario: reset
  # Whether the reset falls between a refund and its ack is chance.
  set: {expect.resumes-within: 2s, expect.progress-within: 3s, expect.leftover: any}
  breaks: [resumes-within, progress-within, remaining]

# Ways to consume
single-active-reset: {subject: python/single-active, scenario: reset, set: {consumers: 2}}
single-active-crash:
  quick: true
  subject: python/single-active
  scenario: crash-before-ack
  set: {consumers: 2, faults.0.times: 2, faults.0.every: 200ms}
exclusive-standby: {subject: python/exclusive-consumer, scenario: steady, set: {consumers: 2, queue.type: classic}}
get-loop: {subject: python/get-loop, scenario: steady}
get-loop-crash: {subject: python/get-loop, scenario: crash-before-ack, breaks: [duplicated], quick: true}
# It subscribes only once a message waits, and Harrier sends none until it has subscribed.
on-demand: {subject: python/on-demand, scenario: steady, verdict: inconclusive}
stream: {subject: python/stream, scenario: steady}
stream-skips: {subject: python/stream-skips, scenario: steady, breaks: [lost], quick: true}
unnamed-queue-crash: {subject: python/unnamed-queue, scenario: crash-before-ack, breaks: [duplicated]}

# Ways to ack and to retry
transactions: {subject: python/transactions, scenario: steady, lacks-findings: [unknown-ack]}
rejects-everything:
  quick: true
  subject: python/rejects
  scenario: crash-before-ack
  set: {faults.0.aim-within: 1s, expect.parked: any}
  verdict: inconclusive
  says: acknowledged none of them
batch-acks: {subject: python/batch-acks, scenario: steady, lacks-findings: [unknown-ack]}
batch-acks-crash: {subject: python/batch-acks, scenario: crash-before-ack, breaks: [duplicated], quick: true}
# The delay is longer than the budget, as a retry after a minute is under the default budget.
unlisted-delay-queue: {subject: python/delay-queue, scenario: steady, set: {expect.progress-within: 2s}}
delayed-retry: {subject: python/delayed-retry, scenario: steady, needs-broker: "4.3"}

# Acks that come just before the effect
ack-in-transaction: {subject: ../handlers/python/ack-in-transaction, scenario: crash-after-ack, breaks: [lost], quick: true}
ack-then-publish: {subject: ../handlers/node/ack-then-publish, scenario: crash-after-ack, breaks: [lost]}
ack-then-http: {subject: ../handlers/python/ack-then-http, scenario: crash-after-ack, breaks: [lost], quick: true}
ack-then-file: {subject: ../handlers/python/ack-then-file, scenario: crash-after-ack, breaks: [lost]}

# Effects that come late
late-repeat-unseen: {subject: python/late-repeat, scenario: steady, says: watched}
late-repeat-watched: {subject: python/late-repeat, scenario: steady, set: {watch: 12s}, breaks: [duplicated]}
outbox: {subject: python/outbox, scenario: steady}
flush-by-timer: {subject: python/flush-by-timer, scenario: steady}
flush-by-count: {subject: python/flush-by-count, scenario: steady, breaks: [lost], quick: true}
flush-at-stop-restart: {subject: python/flush-at-stop, scenario: restart}
replays-at-stop: {subject: python/replays-at-stop, scenario: steady, breaks: [duplicated], quick: true}
stale-order: {subject: python/stale-order, scenario: steady, breaks: [lost, duplicated]}

# Processes
wrapped-flush: {subject: python/wrapped-flush, scenario: steady}
forked-restart: {subject: python/forked, scenario: restart, set: {work: 30ms}}
forked-crash: {subject: python/forked, scenario: crash-before-ack, quick: true}
recycled-child: {subject: python/recycled-child, scenario: steady}
crashing-child: {subject: python/crashing-child, scenario: steady, breaks: [duplicated]}
daemon-restart: {subject: python/daemon, scenario: restart}
daemon-crash: {subject: python/daemon, scenario: crash-before-ack, breaks: [duplicated]}
# A pause that reaches the only consumer must show as a gap.
daemon-pause: {subject: python/daemon, scenario: pause, breaks: [max-gap]}
# The command ends at once, so there is no process to stop, kill or watch.
detached: {subject: python/detached, scenario: steady, verdict: inconclusive}
slow-ends-restart: {subject: python/slow-ends, scenario: restart}

# Where effects show
two-streams: {subject: python/two-streams, scenario: steady}
half-pattern: {subject: python/half-pattern, scenario: steady, verdict: inconclusive, says: effects.pattern, quick: true}
# Harrier reads an output queue only at the end, so what expires in it is not the service's loss.
expiring-output: {subject: python/expiring-output, scenario: steady, verdict: inconclusive, says: TTL}
long-lines: {subject: python/long-lines, scenario: steady, set: {load.backlog: 60, load.rate: 10/s, work: 0ms}}
idle-connections: {subject: node/fetch, scenario: steady, set: {load.backlog: 2500}}
http-styles: {subject: python/http-styles, scenario: steady, quick: true}
http-gzip: {subject: python/http-gzip, scenario: steady}
json-key: {subject: python/json-key, scenario: steady}
partitioned: {subject: python/partitioned, scenario: steady}
foreign-exchange: {subject: python/foreign-exchange, scenario: steady}
direct-exchange: {subject: python/direct-exchange, scenario: steady, set: {queue.type: classic}}
two-connections-reset: {subject: python/own-exchange, scenario: reset, lacks-findings: [shared-connection, no-confirms]}
connection-per-message: {subject: python/connection-per-message, scenario: steady, set: {load.rate: 30/s}}

# Several effects, values and order
email-if-new: {subject: python/notifies-if-new, scenario: crash, breaks: [lost], says: without "email"}
email-always: {subject: python/notifies-always, scenario: crash-before-ack, says: repeated an effect}
cents-truncated: {subject: python/charges-truncates, scenario: steady, set: {load.backlog: 200}, breaks: [wrong]}
cents-exact: {subject: python/charges-exact, scenario: steady, says: Every value}
one-thread: {subject: python/accounts-one-thread, scenario: steady, set: {consumers: 2, load.backlog: 100}, says: Order held}
threads: {subject: python/accounts-threads, scenario: steady, set: {load.backlog: 100}, breaks: [reordered]}
sorted-by-id: {subject: python/accounts-by-id, scenario: steady, verdict: inconclusive, says: cannot show order}

# What the user writes
contradiction: {subject: python/contradiction, scenario: crash-before-ack, refused: at-least-once}
binary-ambiguous: {subject: python/binary-ambiguous, scenario: steady, refused: body-encoding}
binary: {subject: python/binary, scenario: steady}
