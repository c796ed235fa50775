package dev.harrier.harness.wire.amqp;

/** The frames that a fault can wait for. */
public enum Frame {
  DELIVER,
  /** With auto-ack, each delivery is its own ack. */
  ACK,
  /** A nack or a reject. */
  NACK,
  PUBLISH,
  CANCEL
}
