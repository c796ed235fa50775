name: pause
description: The only instance is frozen for longer than the longest gap that is allowed.
consumers: 1
work: 10ms
load: {backlog: 50, rate: 30/s, duration: 1s}
faults:
  - {at: 200ms, do: pause, lasts: 1500ms}
expect: {max-gap: 1s}
