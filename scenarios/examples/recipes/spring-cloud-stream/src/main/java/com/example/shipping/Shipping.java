package com.example.shipping;

interface Shipping {
  void ship(OrderPlaced order);
}
