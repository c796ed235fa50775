name: spring-stock-naive
command: [java, -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -Xms128m, -jar, target/stock.jar,
  --spring.profiles.active=naive]
env:
  SPRING_RABBITMQ_ADDRESSES: ${amqp.url}
  SPRING_DATASOURCE_URL: ${jdbc.url}
topology:
  declared-by: service
  queue: stock.orders
  exchange: shop
  routing-key: order.placed
  parking-queues: [stock.orders.dead]
messages:
  id: uuid
  body: '{"orderId": "${id}", "sku": "kettle", "quantity": 2}'
  poison:
    body: '{"orderId": "${id}", "sku": "kettle", "quantity": -1}'
schema: schema.sql
effects:
  source: sql
  query: SELECT order_id, moved_at FROM stock_movements
invariants:
  - name: stock balance
    query: SELECT on_hand + 2 * ${applied} FROM stock WHERE sku = 'kettle'
    equals: 10000000
