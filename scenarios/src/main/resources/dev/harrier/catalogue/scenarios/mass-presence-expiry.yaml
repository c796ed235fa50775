name: mass-presence-expiry
description: Every consumer's presence key in Redis expires at once.
tags: [store]
catches: {presence-once: [listed-within]}
load: {rate: 300/s, duration: 5s}
faults:
  - {at: 2s, do: expire-presence}
expect: {listed-within: 5s, resumes-within: 5s, max-gap: 3s}
