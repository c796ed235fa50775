"""Correct. Calls the API in each of the styles that its arguments name, in turn."""

import gzip
import os
import socket
import sys
from urllib.parse import urlsplit

import journal
from worker import Delivery, Worker

API = urlsplit(os.environ["API_URL"])


def post(style: str, body: bytes) -> None:
    head = ["POST /shipments HTTP/" + ("1.0" if style == "http-1.0" else "1.1")]
    head += [f"Host: {API.netloc}", "Content-Type: application/json", "Connection: close"]
    if style == "gzip":
        body = gzip.compress(body)
        head.append("Content-Encoding: gzip")
    if style == "expect-continue":
        head.append("Expect: 100-continue")
    if style == "chunked":
        head.append("Transfer-Encoding: chunked")
        body = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:12], body[12:], b""))
    else:
        head.append(f"Content-Length: {len(body)}")
    with socket.create_connection((API.hostname, API.port or 80), timeout=10) as api:
        answer = api.makefile("rb")
        api.sendall("\r\n".join([*head, "", ""]).encode())
        if style == "expect-continue":
            assert b" 100 " in answer.readline()
            while answer.readline().strip():
                pass
        api.sendall(body)
        assert b" 200 " in answer.readline()
        answer.read()  # To the end, which the server marks by closing.


class HttpStyles(Worker):
    def apply(self, delivery: Delivery) -> None:
        styles = sys.argv[1:]
        with journal.effect(delivery.order):
            post(styles[self.received % len(styles)], delivery.body)


HttpStyles().run()
