"""Gives each charge a key that a redelivery repeats, so the provider takes it once."""

from service import Invoice, charge, serve


def handle(invoice: Invoice) -> None:
    charge(invoice, headers={"Idempotency-Key": f"invoice-{invoice.number}"})


serve(handle)
