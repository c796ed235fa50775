name: late-duplicates
description: No fault, and a watch of 65 s for the repeats that a forgotten timer or a poller makes.
tags: [messages]
catches: {forgets-timer: [duplicated]}
load: {rate: 50/s, duration: 1s}
watch: 65s
