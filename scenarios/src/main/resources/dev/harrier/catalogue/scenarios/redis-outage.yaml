name: redis-outage
description: Redis is shut down for three seconds.
tags: [store, core]
catches: {parks-on-outage: [parked]}
consumers: 2
load: {rate: 100/s, duration: 3s}
faults:
  - {at: 500ms, do: store-outage, store: redis, how: stop, lasts: 3s}
expect: {resumes-within: 10s}
