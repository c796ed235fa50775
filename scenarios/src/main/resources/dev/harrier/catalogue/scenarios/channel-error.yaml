name: channel-error
description: The broker closes one of three channels on a connection. The others must not notice.
tags: [broker]
catches: {reconnects-all: [disturbed], auto-recovery-only: [resubscribes-within]}
processes: 1
load: {rate: 300/s, duration: 2s}
faults:
  - {at: 500ms, do: channel-error}
expect: {resubscribes-within: 8s, disturbed: 0}
