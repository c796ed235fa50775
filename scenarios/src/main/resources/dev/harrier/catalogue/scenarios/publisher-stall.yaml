name: publisher-stall
description: The broker stops reading from a publisher until its socket buffers are full.
tags: [network, publisher]
catches: {no-confirms: [lost]}
needs: [output-queue]
consumers: 1
load: {rate: 15/s, duration: 3s, size: 512KB}
faults:
  - {at: 500ms, do: stall-publisher, lasts: 4s}
expect: {resumes-within: 10s}
