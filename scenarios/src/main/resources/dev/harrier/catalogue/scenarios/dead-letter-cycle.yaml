name: dead-letter-cycle
description: Messages outlive their TTL while the consumer is cut off, and follow the dead-letter route.
tags: [messages]
catches: {dead-letter-cycle: [lost]}
queue: {ttl: 1s}
consumers: 1
load: {rate: 100/s, duration: 2s}
faults:
  - {at: 500ms, do: outage, lasts: 2500ms}
expect: {expired: any, resumes-within: 10s}
