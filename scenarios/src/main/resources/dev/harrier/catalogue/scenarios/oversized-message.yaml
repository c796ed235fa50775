name: oversized-message
description: One message of 12 MB arrives among small ones.
tags: [messages]
catches: {size-limit: [remaining, progress-within]}
consumers: 1
load: {rate: 100/s, duration: 1500ms}
faults:
  - {at: 500ms, do: send, messages: 1, size: 12MB}
expect: {progress-within: 3s}
