#!/bin/sh
# Has no exec and no trap, so a stop signal ends the shell at once and leaves its child running.
"$@"
echo "the service has ended"
