package com.example.stock;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

@Repository
class Stock {
  private final JdbcTemplate jdbc;

  Stock(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  void take(Order order) {
    jdbc.update(
        "UPDATE stock SET on_hand = on_hand - ? WHERE sku = ?", order.quantity(), order.sku());
    jdbc.update(
        "INSERT INTO stock_movements (order_id, sku, quantity) VALUES (?, ?, ?)",
        order.orderId(),
        order.sku(),
        order.quantity());
  }

  /** Records the order as handled, and says whether this is the first time. */
  boolean markHandled(Order order) {
    return jdbc.update(
            "INSERT INTO handled_orders VALUES (?) ON CONFLICT DO NOTHING", order.orderId())
        == 1;
  }
}
