name: auto-heal
description: One instance's handler wedges, and a healer has it replaced and drained.
tags: [fleet]
catches: {timer-heartbeat: [resumes-within, held-done-within, remaining, progress-within]}
load: {rate: 200/s, duration: 14s}
faults:
  - {at: 0s, do: stop, target: consumer-3}
  - do: run
    tool: fleet
    command: [heal, --group, "${queue}", --ceiling, 3, --every, 1s, --wedged-after, 3s,
      --, touch, "${spare.file}"]
    until: Watching
  - {do: wedge, target: consumer-1, replacement: consumer-3}
expect: {resumes-within: 20s, held-done-within: 20s, progress-within: 5s}
