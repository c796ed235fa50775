name: large-backlog
description: A consumer starts on a backlog of 200 MB, in bodies of 2 MB.
tags: [messages]
catches: {prefetch-by-count: [crashes]}
consumers: 1
work: 50ms
load: {rate: 5/s, duration: 500ms, trickle: 2/s}
faults:
  - {at: 500ms, do: stop}
  - {do: send, messages: 100, size: 2MB, aim-within: 60s}
  - {do: start}
