name: reset-in-slow-handler
description: A connection is reset, and is back before the handlers that were running have finished.
consumers: 1
work: 1s
load: {backlog: 40, rate: 0/s, duration: 0s, trickle: 0/s}
faults:
  - {at: 300ms, do: reset}
expect: {resumes-within: 3s, progress-within: 2s}
