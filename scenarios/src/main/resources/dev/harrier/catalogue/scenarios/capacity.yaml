name: capacity
description: A search for the highest rate at which p99 stays within 200 ms.
tags: [load]
catches: {polls: [capacity]}
needs: [work-time]
consumers: 2
load: {rate: 200/s, duration: 1s, trickle: 0/s}
faults:
  - {at: 1s, do: find-capacity, p99: 200ms, from: 200/s, trial: 1500ms}
expect: {capacity: 200/s}
