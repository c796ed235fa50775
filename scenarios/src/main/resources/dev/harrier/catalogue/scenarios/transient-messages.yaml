name: transient-messages
description: The broker restarts while forwarded messages wait in a classic queue.
tags: [broker, publisher]
catches: {transient: [lost]}
needs: [output-queue]
queue: {type: classic}
consumers: 1
load: {rate: 100/s, duration: 1s}
faults:
  - {at: 500ms, do: restart-node}
expect: {resumes-within: 10s}
