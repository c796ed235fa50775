"""Counts each order's shipment in memcached, unless it has been counted.

Two instances can both read a count of 0 and raise it. With --mended, the write names the version
that was read, so only one of them takes effect.
"""

import sys

from memcached_client import Memcached
from worker import Delivery, Worker


class Counter(Worker):
    cache: Memcached | None = None

    def handle(self, delivery: Delivery) -> None:
        key = f"shipped:{delivery.order}"
        try:
            self.cache = self.cache or Memcached()
            self.cache.call(f"add {key} 0 0 1\r\n0")
            count, version = self.cache.gets(key)
            if count == 0 and "--mended" in sys.argv:
                self.cache.call(f"cas {key} 0 0 1 {version}\r\n1")
            elif count == 0:
                self.cache.call(f"incr {key} 1")
        except OSError as error:
            print("cannot count", key, repr(error), file=sys.stderr)
            self.cache = None
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


Counter().run()
