name: prefetch-handover
description: A consumer leaves under a backlog, and what it had prefetched must wait for it.
tags: [process]
catches: {prefetch-1000: [held-done-within, drains-within]}
needs: [work-time]
work: 8ms
load: {backlog: 3000, rate: 0/s, duration: 0s, trickle: 5/s}
faults:
  - {at: 500ms, do: stop, busy: true}
expect: {held-done-within: 4s, drains-within: 4s}
