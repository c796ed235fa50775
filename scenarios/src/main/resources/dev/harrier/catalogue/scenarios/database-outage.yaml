name: database-outage
description: PostgreSQL is killed in mid-transaction, and is away for two seconds.
tags: [store]
catches: {retries-then-drops: [lost]}
consumers: 1
load: {rate: 50/s, duration: 3s}
faults:
  - {at: 500ms, do: store-outage, store: postgres, how: kill, lasts: 2s}
expect: {resumes-within: 15s}
