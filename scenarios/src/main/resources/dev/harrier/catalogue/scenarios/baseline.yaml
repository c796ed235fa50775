name: baseline
description: A steady load and no fault, for the latency that other runs are held against.
tags: [load, core]
catches: {ack-in-finally: [lost]}
load: {rate: 500/s, duration: 5s}
expect: {untimed: 0}
