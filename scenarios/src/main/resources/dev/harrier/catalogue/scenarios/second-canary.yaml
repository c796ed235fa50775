name: second-canary
description: A canary is rolled back, and then so is its successor. The first must stay out.
tags: [fleet]
catches: {forgetful-rollback: [share]}
consumers: 30
processes: 3
versions: ["1.0.0", "2.0.0", "2.0.1"]
load: {rate: 300/s, duration: 24s, trickle: 300/s} # a slow tool can outlast the duration
faults:
  - {at: 0s, do: stop, target: consumer-3}
  - {do: run, tool: fleet, command: [canary, "2.0.0", 30%, --measure, 0s, --reason, trial]}
  - {do: observe, lasts: 1500ms, share: 30%, of: [consumer-2], tolerance: 10%}
  - {do: run, tool: fleet, command: [rollback, --measure, 0s, --reason, regret]}
  - {do: observe, lasts: 1s, share: 0%, of: [consumer-2], tolerance: 0%}
  - {do: start, target: consumer-3}
  - {do: observe, lasts: 1s, share: 0%, of: [consumer-2], tolerance: 0%}
  - {do: run, tool: fleet, command: [canary, "2.0.1", 30%, --measure, 0s, --reason, trial]}
  - {do: observe, lasts: 1500ms, share: 30%, of: [consumer-3], tolerance: 10%}
  - {do: observe, lasts: 1s, share: 0%, of: [consumer-2], tolerance: 0%}
  - {do: run, tool: fleet, command: [rollback, --measure, 0s, --reason, regret]}
  - {do: observe, lasts: 1500ms, share: 100%, of: [consumer-1], tolerance: 0%}
expect: {max-gap: 2s}
