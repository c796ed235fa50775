package dev.harrier.harness.codec;

import java.util.function.UnaryOperator;

/** Makes the names in a request, such as keys and paths, fit for its label. */
public final class Labels {
  private final UnaryOperator<String> maskIds;

  /** The function writes {@code ID} in place of each of the run's ids in a text. */
  public Labels(UnaryOperator<String> maskIds) {
    this.maskIds = maskIds;
  }

  /** The name with {@code ID} for a message's id. */
  public String mask(String name) {
    return maskIds.apply(name);
  }
}
