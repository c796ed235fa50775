package com.example.orders;

import dev.harrier.harness.input.Plugin;
import java.util.List;

public final class OrdersPlugin implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(FreezeThenKill.class, Folder.class);
  }
}
