package com.example.stock;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An ordinary transactional service, which knows nothing of messages. */
@Service
class Stock {
  private final StockLevels levels;
  private final StockMovements movements;

  Stock(StockLevels levels, StockMovements movements) {
    this.levels = levels;
    this.movements = movements;
  }

  @Transactional
  public void take(Order order) {
    movements.save(new StockMovement(order));
    levels.take(order.sku(), order.quantity());
  }
}
