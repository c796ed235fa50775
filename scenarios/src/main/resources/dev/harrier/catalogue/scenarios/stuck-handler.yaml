name: stuck-handler
description: A handler blocks for good, while its process and its connection look well.
tags: [process]
catches: {timer-heartbeat: [resumes-within, held-done-within, remaining, progress-within]}
consumers: 2
handler-timeout: 2500ms
load: {rate: 100/s, duration: 2s}
faults:
  - {at: 500ms, do: wedge}
expect: {resumes-within: 6s, held-done-within: 6s, progress-within: 3s}
