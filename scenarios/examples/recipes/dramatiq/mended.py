"""Mended. One script makes both the mark and the shipment."""

import dramatiq

from shop import store

ship_once = store.register_script("""
    if redis.call('SET', KEYS[1], 1, 'NX', 'EX', 86400) then
        redis.call('RPUSH', KEYS[2], ARGV[1])
    end
""")


@dramatiq.actor(min_backoff=200)
def ship(order_id: str) -> None:
    ship_once(keys=[f"shipped:{order_id}", "shipments"], args=[order_id])
