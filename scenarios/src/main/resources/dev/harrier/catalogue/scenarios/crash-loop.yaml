name: crash-loop
description: A consumer crashes 25 times, with the same healthy messages in its prefetch.
tags: [process]
catches: {delivery-limit: [lost]}
needs: [work-time]
consumers: 1
work: 20ms
load: {backlog: 200, rate: 0/s, duration: 0s, trickle: 2/s}
faults:
  - {at: 200ms, do: crash, times: 25, every: 0s}
