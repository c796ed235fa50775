name: memory-alarm
description: The broker is short of memory and blocks publishers, so only consumers can help it.
tags: [broker, core]
catches: {shared-connection: [resumes-within]}
needs: [work-time]
consumers: 2
work: 5ms
load: {backlog: 1600, rate: 0/s, duration: 0s}
faults:
  - {at: 300ms, do: memory-alarm, lasts: 4500ms}
expect: {resumes-within: 3s}
