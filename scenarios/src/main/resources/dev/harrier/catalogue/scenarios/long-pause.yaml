name: long-pause
description: Two consumers freeze past their heartbeat and their leases, and wake in mid-message.
tags: [process]
catches: {lease-lock: [duplicated]}
work: 40ms
load: {backlog: 120, rate: 0/s, duration: 0s, trickle: 10/s}
faults:
  - {at: 500ms, do: pause, lasts: 17s, target: consumer-1}
  - {at: 520ms, do: pause, lasts: 17s, target: consumer-2}
expect: {resumes-within: 10s}
