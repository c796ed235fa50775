name: soak
description: Uneven traffic of mixed sizes, with a reset now and then, for as long as load.duration says.
tags: [load]
catches: {remembers-everything: [crashes]}
consumers: 2
load:
  rate: 300/s
  duration: 10s
  arrivals: poisson
  size: 1KB
  max-size: 32KB
  sizes: [{size: 256KB, share: 1%}]
faults:
  - {at: 1s, do: reset, throughout: true, every: 5s}
expect: {resumes-within: 10s}
