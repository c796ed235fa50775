"""Logs in with a certificate, over TLS with strict verification. It publishes the order that an
argument names, and otherwise consumes."""

import json
import os
import ssl
import sys

import pika
import pika.credentials

context = ssl.create_default_context(cafile=os.environ["CA_FILE"])
context.verify_flags |= ssl.VERIFY_X509_STRICT
context.load_cert_chain(os.environ["CERT_FILE"], os.environ["KEY_FILE"])

parameters = pika.URLParameters(os.environ["AMQP_URL"])
parameters.ssl_options = pika.SSLOptions(context)
parameters.credentials = pika.credentials.ExternalCredentials()

with pika.BlockingConnection(parameters) as connection:
    channel = connection.channel()
    if len(sys.argv) > 1:
        channel.basic_publish("", os.environ["QUEUE"], json.dumps({"order": sys.argv[1]}))
    else:
        for delivery, _, body in channel.consume(os.environ["QUEUE"]):
            assert delivery and delivery.delivery_tag and body
            with open(os.environ["EFFECTS"], "a") as effects:
                effects.write(json.loads(body)["order"] + "\n")
            channel.basic_ack(delivery.delivery_tag)
