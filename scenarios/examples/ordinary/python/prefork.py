"""A master that runs the script in its arguments in forked workers, and replaces any that ends."""

import os
import runpy
import signal
import sys

count, sys.argv = int(sys.argv[1]), sys.argv[2:]
workers: set[int] = set()
stopping = False


def fork() -> None:
    if pid := os.fork():
        workers.add(pid)
    else:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        runpy.run_path(sys.argv[0], run_name="__main__")
        sys.exit()


def stop(*_: object) -> None:
    global stopping
    stopping = True
    for pid in workers:
        os.kill(pid, signal.SIGTERM)


signal.signal(signal.SIGTERM, stop)
for _ in range(count):
    fork()
while workers:
    workers.remove(os.wait()[0])
    if not stopping:
        fork()
