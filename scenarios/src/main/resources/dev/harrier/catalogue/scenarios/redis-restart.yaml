name: redis-restart
description: Redis, with appendfsync always, is killed under load and comes back with its data.
tags: [store]
catches: {cached-script: [resumes-within, remaining, progress-within]}
consumers: 2
load: {rate: 200/s, duration: 2s}
faults:
  - {at: 500ms, do: store-outage, store: redis, how: kill}
expect: {resumes-within: 6s, progress-within: 3s}
