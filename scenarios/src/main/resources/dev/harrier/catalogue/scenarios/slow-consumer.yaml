name: slow-consumer
description: One instance gets a twentieth of its CPU time, and the broker keeps feeding it.
tags: [process]
catches: {unlimited-prefetch: [max-held]}
consumers: 2
load: {rate: 300/s, duration: 4500ms}
faults:
  - {at: 500ms, do: throttle, to: 5%, lasts: 4s}
expect: {max-held: 300, resumes-within: 10s}
