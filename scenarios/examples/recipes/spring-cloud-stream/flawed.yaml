command: [java, -XX:TieredStopAtLevel=1, -jar, target/shipping.jar]
env:
  SPRING_RABBITMQ_ADDRESSES: ${amqp.url}
  SPRING_DATASOURCE_URL: ${mariadb.jdbc.url}
  SPRING_PROFILES_ACTIVE: flawed
topology: {declared-by: service, queue: orders.shipping}
messages:
  sample: [java, -XX:TieredStopAtLevel=1, -jar, target/shipping.jar, "--send=${id}"]
schema: schema.sql
effects: {source: sql, query: SELECT order_id FROM shipments}
