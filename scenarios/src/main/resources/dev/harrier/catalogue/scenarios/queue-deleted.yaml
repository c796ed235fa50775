name: queue-deleted
description: The queue is deleted, and is back only after 20 s.
tags: [broker]
catches: {auto-recovery-only: [resumes-within, remaining, progress-within]}
consumers: 2
load: {rate: 100/s, duration: 1s}
faults:
  - {at: 500ms, do: delete-queue, lasts: 20s}
expect: {resumes-within: 8s, progress-within: 3s}
