name: crash
description: An instance dies four times in mid-work.
consumers: 1
work: 60ms
load: {backlog: 20, rate: 5/s, duration: 1s, trickle: 5/s}
faults:
  - {at: 160ms, do: crash, times: 4, every: 100ms}
