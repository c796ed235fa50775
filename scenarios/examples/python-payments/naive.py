"""Charges, then acks. A crash between the two charges the customer twice."""

from service import Invoice, charge, serve


def handle(invoice: Invoice) -> None:
    charge(invoice, headers={})


serve(handle)
