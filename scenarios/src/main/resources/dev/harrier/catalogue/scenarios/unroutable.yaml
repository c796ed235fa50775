name: unroutable
description: The output queue's binding is missing for a time.
tags: [broker, publisher, core]
catches: {no-mandatory: [lost]}
consumers: 1
load: {rate: 200/s, duration: 2s}
faults:
  - {at: 500ms, do: unbind-output, lasts: 1s}
expect: {resumes-within: 10s}
