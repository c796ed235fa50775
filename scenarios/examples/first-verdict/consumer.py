import json
import os

import pika

channel = pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"])).channel()
channel.basic_qos(prefetch_count=10)

for delivery, _, body in channel.consume(os.environ["QUEUE"]):
    assert delivery and delivery.delivery_tag and body
    with open(os.environ["EFFECTS"], "a") as effects:
        effects.write(json.loads(body)["id"] + "\n")
    channel.basic_ack(delivery.delivery_tag)
