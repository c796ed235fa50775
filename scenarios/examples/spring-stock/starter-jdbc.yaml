name: spring-stock-starter-jdbc
command: [java, -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -Xms128m,
  -XX:SharedArchiveFile=starter/target/stock/classes.jsa, -jar, starter/target/stock/stock.jar]
env:
  SPRING_PROFILES_ACTIVE: jdbc
  SPRING_RABBITMQ_ADDRESSES: ${amqp.urls}
  SPRING_DATASOURCE_URL: ${jdbc.url}
  HARRIER_LISTENER_RETRY_FIRSTDELAY: ${retry.delay.millis:-10000}
topology:
  declared-by: service
  queue: stock.orders
  exchange: shop
  routing-key: order.placed
  delay-queues: [stock.orders.retry.*]
  parking-queues: [stock.orders.parked, stock.orders.dead]
messages:
  id: uuid
  body: '{"orderId": "${id}", "sku": "kettle", "quantity": 2}'
  poison:
    body: '{"orderId": "${id}", "sku": "kettle", "quantity": -1}'
schema: starter/schema.sql
effects:
  - name: movement
    source: sql
    query: SELECT order_id, moved_at FROM stock_movements
  - name: event
    source: queue
    queue: stock.events
    exchange: shop
    routing-key: stock.taken
    pointer: /orderId
    promise: at-least-once
invariants:
  - name: stock balance
    query: SELECT on_hand + 2 * ${applied} FROM stock WHERE sku = 'kettle'
    equals: 10000000
