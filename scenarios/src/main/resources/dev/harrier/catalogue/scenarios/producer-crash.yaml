name: producer-crash
description: A producer dies under load, once just before a publish and once just after one.
tags: [process, publisher]
catches: {commit-then-publish: [lost]}
needs: [producer]
consumers: 2
load: {rate: 50/s, duration: 2s}
faults:
  - {at: 500ms, do: crash-before, step: basic.publish}
  - {do: crash-after, step: basic.publish}
