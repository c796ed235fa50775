name: broker-crash
description: The only broker node is killed, and forgets the acks that were on their way.
tags: [broker, core]
catches: {no-dedupe: [duplicated]}
consumers: 2
work: 10ms
load: {backlog: 300, rate: 50/s, duration: 1s}
faults:
  - {at: 500ms, do: kill-node}
expect: {resumes-within: 10s}
