name: silent-tcp-drop
description: A firewall forgets a consumer's connection and tells neither side.
tags: [network, core]
catches: {trusts-is-open: [resumes-within, held-done-within]}
queue: {type: quorum}
consumers: 3
work: 2ms
load: {rate: 500/s, duration: 12s, size: 256B}
faults:
  - {at: 3s, do: silent-drop, target: consumer-1}
expect: {resumes-within: 5s, held-done-within: 20s}
