name: every-step
description: Each fault strikes at each step of the handler, which shows the gap where work is lost or repeated.
tags: [process, core]
catches: {check-then-act: [duplicated]}
retry-delay: 50ms
load: {rate: 0/s, duration: 1s, backlog: 1, trickle: 0/s}
faults:
  - {do: every-step}
expect: {held-done-within: 40s, crashes: any, parked: any}
