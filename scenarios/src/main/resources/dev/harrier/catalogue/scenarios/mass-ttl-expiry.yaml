name: mass-ttl-expiry
description: 100,000 messages expire together while every consumer is away.
tags: [messages, core]
catches: {no-dead-letter: [lost]}
queue: {ttl: 20s}
load: {rate: 200/s, duration: 3s}
faults:
  - {at: 1s, do: stop, target: all, every: 0s}
  - {do: mass-expiry, messages: 100000}
  - {do: start, target: all, every: 0s}
expect: {expired: any}
