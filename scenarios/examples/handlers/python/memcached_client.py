"""Enough of memcached's text protocol. Run as a program, it prints each shipment's order."""

import os
import socket
import time
from urllib.parse import unquote


class Memcached:
    def __init__(self) -> None:
        address = (os.environ["CACHE_HOST"], int(os.environ["CACHE_PORT"]))
        self.stream = socket.create_connection(address).makefile("rwb")

    def call(self, request: str) -> str:
        """Returns the first line of the reply."""
        self.stream.write(request.encode() + b"\r\n")
        self.stream.flush()
        return self.line()

    def line(self) -> str:
        line = self.stream.readline()
        if not line:
            raise ConnectionError("memcached closed the connection")
        return line.decode().strip()

    def gets(self, key: str) -> tuple[int, str]:
        """Returns a counter that exists, and its version."""
        version = self.call(f"gets {key}").split()[-1]
        count = int(self.line())
        self.line()
        return count, version

    def all_keys(self) -> list[str]:
        while (line := self.call("lru_crawler metadump hash")).startswith("BUSY"):
            time.sleep(0.01)
        keys = []
        while line != "END":
            keys.append(unquote(line.split()[0].removeprefix("key=")))
            line = self.line()
        return keys


if __name__ == "__main__":
    cache = Memcached()
    for key in cache.all_keys():
        for _ in range(cache.gets(key)[0]):
            print(key.removeprefix("shipped:"))
