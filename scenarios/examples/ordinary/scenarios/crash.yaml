name: crash
description: An instance dies twice in mid-work.
consumers: 1
work: 60ms
load: {backlog: 20, rate: 5/s, duration: 1s, trickle: 5/s}
faults:
  - {at: 300ms, do: crash, times: 2, every: 200ms}
