name: burst
description: A quiet load ramps up to thirty times its rate, more than the consumers can take, and falls back.
tags: [load]
catches: {drops-when-full: [lost]}
needs: [work-time]
consumers: 2
work: 1ms
load:
  rate: 100/s
  duration: 500ms
  arrivals: poisson
  then:
    - {rate: 100/s, ramp-to: 3000/s, duration: 500ms}
    - {rate: 3000/s, duration: 1s}
    - {rate: 100/s, duration: 1s}
expect: {max-gap: 2s}
