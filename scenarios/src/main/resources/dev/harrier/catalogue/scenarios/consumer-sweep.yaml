name: consumer-sweep
description: Latency against the number of consumers on one queue. Runs by name only.
tags: [load]
by-name: true
sweep: {setting: consumers, values: [1, 10, 50, 100, 200, 400]}
processes: 4
work: 1ms
load: {rate: 300/s, duration: 20s}
faults:
  - {at: 10s, do: observe, lasts: 10s} # leaves the cold start out of the chart
