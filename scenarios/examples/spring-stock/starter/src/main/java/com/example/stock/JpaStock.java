package com.example.stock;

import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Profile("!jdbc")
class JpaStock implements Stock {
  private final StockLevels levels;
  private final StockMovements movements;

  JpaStock(StockLevels levels, StockMovements movements) {
    this.levels = levels;
    this.movements = movements;
  }

  @Override
  @Transactional
  public void take(Order order) {
    movements.save(new StockMovement(order));
    levels.take(order.sku(), order.quantity());
  }
}
