name: crash-during-expiry
description: The broker is killed while it dead-letters 30,000 expired messages.
tags: [broker]
catches: {default-dead-lettering: [lost]}
needs: [quorum-queue]
queue: {ttl: 6s}
consumers: 1
load: {rate: 100/s, duration: 500ms}
faults:
  - {at: 500ms, do: stop}
  - {do: mass-expiry, messages: 30000, crash: true}
  - {do: start}
expect: {expired: any}
