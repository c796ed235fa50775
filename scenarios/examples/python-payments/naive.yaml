name: python-payments-naive
command: [.venv/bin/python, naive.py]
env:
  AMQP_URL: ${amqp.url}
  PROVIDER_URL: ${effects.url}
topology:
  definitions: definitions.json
  queue: payments.due
  exchange: invoices
  routing-key: due
messages:
  id: integer
  message-id: null
  body: '{"number": ${id}, "cents": 1999}'
  poison:
    body: '{"number": ${id}}'
effects:
  source: http
  pointer: /invoice
  idempotency-key: Idempotency-Key
