"""Asks for the shipment of the order whose id is its argument."""

import sys

from mended import ship

ship.send(sys.argv[1])
