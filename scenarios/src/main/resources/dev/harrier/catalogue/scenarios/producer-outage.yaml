name: producer-outage
description: A producer's publishes stop reaching the broker, and then the broker restarts, while requests keep coming.
tags: [broker, publisher]
catches: {replies-unconfirmed: [lost]}
needs: [producer]
consumers: 1
load: {rate: 50/s, duration: 2s}
faults:
  - {at: 500ms, do: stall-publisher, lasts: 500ms}
  - {do: restart-node}
expect: {resumes-within: 10s}
