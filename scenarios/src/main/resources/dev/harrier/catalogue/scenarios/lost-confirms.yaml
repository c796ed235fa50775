name: lost-confirms
description: Confirms stop coming, on a connection whose heartbeats go on.
tags: [network, publisher]
catches: {waits-forever: [resumes-within, remaining, leftover, progress-within]}
needs: [output-queue]
consumers: 1
load: {rate: 100/s, duration: 2s}
faults:
  - {at: 500ms, do: withhold-confirms, lasts: 1500ms}
expect: {resumes-within: 8s, progress-within: 3s}
