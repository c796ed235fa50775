"""The service's own record of its effects, which the test reads and Harrier never does."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def effect(order: str, idempotency_key: str | None = None) -> Iterator[None]:
    """Writes a line before the effect and one after it, since a kill may come in between."""
    attempt = idempotency_key or uuid.uuid4().hex
    write(f"begin {order} {attempt}\n")
    yield
    write(f"end {order} {attempt}\n")


def write(line: str) -> None:
    with open(os.environ.get("JOURNAL", os.devnull), "a") as journal:
        journal.write(line)
