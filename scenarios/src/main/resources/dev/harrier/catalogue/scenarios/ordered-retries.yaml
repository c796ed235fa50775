name: ordered-retries
description: Some messages fail at first, with later ones of their key waiting behind them.
tags: [messages]
catches: {requeues-out-of-turn: [reordered]}
needs: [order]
consumers: 2
retry-delay: 300ms
load: {backlog: 400, rate: 100/s, duration: 2s, flaky: 5%}
