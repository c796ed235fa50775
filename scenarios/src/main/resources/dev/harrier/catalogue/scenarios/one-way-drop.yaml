name: one-way-drop
description: One consumer can no longer be heard, and another can no longer hear.
tags: [network]
catches: {trusts-is-open: [resumes-within]}
load: {rate: 200/s, duration: 2s}
faults:
  - {at: 500ms, do: silent-drop, direction: up, target: consumer-1}
  - {at: 500ms, do: silent-drop, direction: down, target: consumer-2}
expect: {resumes-within: 22s} # a heartbeat of 5 s, missed three times, and a margin
