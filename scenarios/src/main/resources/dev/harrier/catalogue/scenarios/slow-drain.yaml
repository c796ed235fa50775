name: slow-drain
description: SIGTERM comes early in a handler that takes longer than a heartbeat of 5 s.
tags: [process]
catches: {impatient-drain: [unclean-exits, redelivered]}
needs: [work-time]
consumers: 2
work: 6s
load: {backlog: 2, rate: 0/s, duration: 0s, trickle: 0/s}
faults:
  - {at: 300ms, do: stop, busy: true}
expect: {unclean-exits: 0, drains-within: 10s, redelivered: 0}
