name: redis-failover
description: Redis's primary is killed while its replica is three seconds behind, and the Sentinels promote that replica.
tags: [store]
catches: {trusts-the-primary: [lost]}
consumers: 2
load: {rate: 100/s, duration: 4s}
faults:
  - {at: 500ms, do: redis-failover, lag: 3s}
expect: {resumes-within: 10s}
