name: rolling-restart
description: Each instance is replaced in turn, with a backlog, a slow handler and full buffers.
work: 20ms
load: {backlog: 600, rate: 100/s, duration: 8s}
faults:
  - {at: 1s, do: restart, target: all}
expect: {max-gap: 3s, unclean-exits: 0}
