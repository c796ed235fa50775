name: mass-outage
description: Every consumer is away while 170,000 messages pile up, and then all come back.
tags: [process]
catches: {unbounded-buffer: [lost, crashes]}
needs: [work-time]
consumers: 2
work: 0ms
load: {rate: 100/s, duration: 500ms}
faults:
  - {at: 500ms, do: stop, target: all, every: 0s}
  - {do: send, messages: 170000}
  - {do: start, target: all, every: 0s}
expect: {resumes-within: 15s}
