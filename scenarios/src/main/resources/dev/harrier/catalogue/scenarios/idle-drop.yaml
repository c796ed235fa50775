name: idle-drop
description: A connection is dropped in a lull, and nobody notices before the surge.
tags: [network]
catches: {trusts-is-open: [resumes-within]}
consumers: 2
load:
  rate: 100/s
  duration: 500ms
  then: [{rate: 0/s, duration: 4s}, {rate: 400/s, duration: 1500ms}]
faults:
  - {at: 500ms, do: silent-drop, idle: true}
expect: {resumes-within: 6s}
