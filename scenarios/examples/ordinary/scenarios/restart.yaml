name: restart
description: An instance is replaced while orders wait and arrive.
consumers: 1
work: 10ms
load: {backlog: 80, rate: 50/s, duration: 1s}
faults:
  - {at: 300ms, do: restart}
expect: {unclean-exits: 0}
