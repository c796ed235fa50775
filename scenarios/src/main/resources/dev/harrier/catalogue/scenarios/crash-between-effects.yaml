name: crash-between-effects
description: A consumer whose messages have several effects crashes in mid-work, five times.
tags: [process]
catches: {half-done: [lost]}
needs: [several-effects]
consumers: 2
work: 40ms
load: {backlog: 100, rate: 40/s, duration: 3s}
faults:
  - {at: 300ms, do: crash, times: 5, every: 200ms}
