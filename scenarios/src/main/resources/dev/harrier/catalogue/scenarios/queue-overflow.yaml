name: queue-overflow
description: The output queue is full for a time, and the broker nacks what is published to it.
tags: [broker, publisher]
catches: {ignores-nack: [lost]}
consumers: 1
load: {rate: 200/s, duration: 2500ms}
faults:
  - {at: 500ms, do: fill-output, lasts: 1500ms}
expect: {resumes-within: 10s}
