"""Flawed. After a fault between the two commands, the order counts as shipped and never is."""

import dramatiq

from shop import store


@dramatiq.actor(min_backoff=200)
def ship(order_id: str) -> None:
    if store.set(f"shipped:{order_id}", 1, nx=True, ex=86400):
        store.rpush("shipments", order_id)
