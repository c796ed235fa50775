name: canary-shift
description: A new version gets 0%, 30% and 100% of the work under load, and is rolled back.
tags: [fleet, core]
catches: {stray-listener: [share]}
consumers: 20
processes: 2
versions: ["2.3.0", "2.3.1"]
load: {rate: 300/s, duration: 20s, trickle: 300/s} # a slow tool can outlast the duration
faults:
  - {at: 0s, do: run, tool: fleet, command: [canary, "2.3.1", 0%, --measure, 0s, --reason, start]}
  - {do: observe, lasts: 1500ms, share: 0%, of: [consumer-2], tolerance: 0%}
  - {do: run, tool: fleet, command: [canary, "2.3.1", 30%, --measure, 0s, --reason, trial]}
  - {do: observe, lasts: 2s, share: 30%, of: [consumer-2], tolerance: 10%}
  - {do: run, tool: fleet, command: [canary, "2.3.1", 100%, --measure, 0s, --reason, release]}
  - {do: observe, lasts: 1500ms, share: 100%, of: [consumer-2], tolerance: 0%}
  - {do: run, tool: fleet, command: [rollback, --measure, 0s, --reason, regret]}
  - {do: observe, lasts: 1500ms, share: 0%, of: [consumer-2], tolerance: 0%}
expect: {max-gap: 2s}
