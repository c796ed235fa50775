name: crash-before-ack
description: An instance dies just before the broker gets an ack.
consumers: 1
work: 20ms
load: {rate: 30/s, duration: 1s, trickle: 20/s}
faults:
  - {at: 400ms, do: crash-before-ack}
