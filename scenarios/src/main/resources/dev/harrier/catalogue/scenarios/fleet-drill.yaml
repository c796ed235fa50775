name: fleet-drill
description: Of 100 consumers, 20 are put online, 5 are degraded, and 30 more join at once.
tags: [fleet]
catches: {stray-listener: [subscriptions]}
consumers: 100
processes: 3
load: {rate: 200/s, duration: 14s, trickle: 200/s} # a slow tool can outlast the duration
faults:
  - {at: 0s, do: run, tool: fleet, command: [offline, --group, "${queue}", --force, --reason, drill]}
  - {do: observe, lasts: 300ms, subscriptions: 0}
  - {do: run, tool: fleet, command: [online, --group, "${queue}", --count, 20, --wait, 5s, --reason, drill]}
  # A consumer that joins a backlog takes one message at a time at first: for a second, if it meets
  # one that has come back twice. Taking 100 consumers offline together can leave such messages.
  - {after: 2s, do: observe, lasts: 1s, subscriptions: 20, throttled: 0}
  - {do: run, tool: fleet, command: [degrade, --group, "${queue}", --count, 5, --wait, 5s, --reason, drill]}
  - {do: observe, lasts: 1s, subscriptions: 20, throttled: 5}
  - {do: run, tool: fleet, command: [online, --group, "${queue}", --count, 30, --wait, 5s, --reason, drill]}
  - {after: 1s, do: observe, lasts: 1s, subscriptions: 50, throttled: 5}
