package dev.harrier.spring;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Sale {
  @Id String id;
  int units;

  Sale() {}

  Sale(String id, int units) {
    this.id = id;
    this.units = units;
  }
}
