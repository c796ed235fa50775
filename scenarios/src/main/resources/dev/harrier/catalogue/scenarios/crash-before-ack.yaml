name: crash-before-ack
description: A consumer dies after its work is done and before the broker hears of it.
tags: [process, core]
catches: {no-dedupe: [duplicated]}
work: 20ms
load: {rate: 60/s, duration: 3s}
faults:
  - {at: 500ms, do: crash-before-ack, times: 3, every: 200ms}
