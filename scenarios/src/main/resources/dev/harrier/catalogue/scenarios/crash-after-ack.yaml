name: crash-after-ack
description: A consumer dies as its ack leaves, which loses the work of one that acks first.
tags: [process, core]
catches: {ack-first: [lost], auto-ack: [lost]}
work: 20ms
load: {rate: 60/s, duration: 3s}
faults:
  - {at: 500ms, do: crash-after-ack, times: 3, every: 200ms}
