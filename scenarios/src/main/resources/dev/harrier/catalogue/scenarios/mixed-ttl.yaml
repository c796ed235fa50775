name: mixed-ttl
description: Short and long retry delays mix, and some failing messages bring a TTL of their own.
tags: [messages]
catches:
  one-delay-queue: [p99]
  keeps-expiration: [lost]
needs: [retry-delay]
consumers: 1
work: 1ms
retry-delay: 300ms
load: {rate: 300/s, duration: 3s, poison: 1%, flaky: 10%}
faults:
  - {at: 300ms, do: send, messages: 5, kind: poison, ttl: 1s}
expect: {p99: 1200ms}
