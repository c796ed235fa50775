name: stop-with-prefetch
description: SIGTERM comes while some messages are being handled, and others wait in the prefetch.
consumers: 2
work: 600ms
load: {backlog: 16, rate: 0/s, duration: 0s, trickle: 0/s}
faults:
  - {at: 200ms, do: stop, busy: true}
expect: {unclean-exits: 0}
