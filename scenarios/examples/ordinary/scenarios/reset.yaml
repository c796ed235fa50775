name: reset
description: An instance's connections end with RST while it works.
consumers: 1
work: 20ms
load: {backlog: 50, rate: 20/s, duration: 1s, trickle: 20/s}
faults:
  - {at: 400ms, do: reset}
expect: {resumes-within: 10s}
