name: nack-requeue-loop
description: Poison and flaky messages arrive among healthy ones.
tags: [messages, core]
catches: {requeue-forever: [max-deliveries, remaining, progress-within]}
retry-delay: 300ms
load: {rate: 200/s, duration: 6s, poison: 1%, flaky: 2%}
expect: {max-deliveries: 20, max-gap: 5s, progress-within: 10s}
