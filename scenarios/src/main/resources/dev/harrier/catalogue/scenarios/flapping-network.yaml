name: flapping-network
description: The way to the broker goes down and up six times in four seconds.
tags: [network]
catches: {gives-up: [crashes]}
consumers: 2
load: {rate: 100/s, duration: 4s}
faults:
  - {at: 500ms, do: flap, down: 400ms, up: 300ms, lasts: 4200ms}
expect: {resumes-within: 10s}
