name: steady
description: A second of load, and no fault.
consumers: 1
load: {rate: 70/s, duration: 1s}
expect: {untimed: 0}
