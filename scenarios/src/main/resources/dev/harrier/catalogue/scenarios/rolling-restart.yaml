name: rolling-restart
description: Each instance is replaced in turn, with a backlog, a slow handler and full buffers.
tags: [process, core]
catches: {abrupt-exit: [duplicated]}
work: 20ms
load: {backlog: 800, rate: 140/s, duration: 10s}
faults:
  - {at: 1s, do: restart, target: all}
expect: {max-gap: 3s, unclean-exits: 0}
