name: duplicate-storm
description: Each id is published three times, and reaches three consumers at once.
tags: [store, core]
catches: {check-then-act: [duplicated]}
work: 5ms
load: {rate: 100/s, duration: 2s, copies: 3}
