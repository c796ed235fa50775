name: credential-rotation
description: The password is changed under load, and a connection is lost just afterwards.
tags: [broker]
catches: {reads-secret-once: [resumes-within]}
consumers: 2
load: {rate: 100/s, duration: 3s}
faults:
  - {at: 500ms, do: rotate-password}
  - {do: reset}
expect: {resumes-within: 8s}
