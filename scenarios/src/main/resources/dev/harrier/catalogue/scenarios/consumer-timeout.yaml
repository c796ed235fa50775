name: consumer-timeout
description: An ack takes longer than the broker's consumer timeout allows.
tags: [broker]
catches: {subscribes-once: [resumes-within]}
needs: [quorum-queue]
broker: {config: {consumer_timeout: 2000}}
consumers: 2
load: {rate: 100/s, duration: 2s}
faults:
  - {at: 500ms, do: consumer-timeout}
expect: {resumes-within: 8s}
