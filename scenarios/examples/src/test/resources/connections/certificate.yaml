folder: "@handlers@/python"
command: [../../python-payments/.venv/bin/python, with_certificate.py]
tls: {client-certificates: true}
env:
  AMQP_URL: ${amqps.url}
  CA_FILE: ${tls.ca.file}
  CERT_FILE: ${tls.cert.file}
  KEY_FILE: ${tls.key.file}
  QUEUE: ${queue}
  EFFECTS: ${effects.file}
topology: {queue: orders}
messages:
  sample: [../../python-payments/.venv/bin/python, with_certificate.py, "${id}"]
effects: {source: file}
