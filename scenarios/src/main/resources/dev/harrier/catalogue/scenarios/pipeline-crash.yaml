name: pipeline-crash
description: Each service of a pipeline dies in turn as its ack leaves, and a loss names the hop.
tags: [process]
catches: {ack-then-forward: [lost]}
needs: [pipeline]
consumers: 1
work: 20ms
load: {rate: 20/s, duration: 2s, trickle: 20/s}
faults:
  # The first acks after the crash before may be for repeats, whose loss would not show.
  - {do: crash-after-ack, when: {frame: ack, count: 10}}
