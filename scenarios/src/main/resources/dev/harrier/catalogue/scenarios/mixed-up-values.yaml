name: mixed-up-values
description: Messages with different values are handled at once, and again after a reset.
tags: [messages]
catches: {shared-field: [wrong]}
needs: [values]
consumers: 2
work: 20ms
load: {backlog: 1000, rate: 100/s, duration: 2s}
faults:
  - {at: 300ms, do: reset}
