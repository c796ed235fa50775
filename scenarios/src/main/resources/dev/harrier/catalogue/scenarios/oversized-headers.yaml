name: oversized-headers
description: Poison messages arrive among healthy ones, with headers that all but fill a frame.
tags: [messages]
catches: {stack-trace-header: [remaining, progress-within]}
consumers: 1
retry-delay: 200ms
load: {rate: 100/s, duration: 2s}
faults:
  # A frame holds 131,072 bytes. With 450 to spare, a copy with a few more headers can be published,
  # and the broker's x-death then overfills it. With 150 to spare, it cannot even be published.
  - {at: 500ms, do: send, messages: 5, kind: poison, header-size: 130622B}
  - {at: 1s, do: send, messages: 5, kind: poison, header-size: 130922B}
expect: {progress-within: 5s}
