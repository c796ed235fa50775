package dev.harrier.harness.ledger;

/** The kinds of entry. Stored by ordinal: only append, up to sixteen. */
enum Tag {
  EVENT,
  SENT,
  ANSWERED,
  DELIVERED,
  SETTLED,
  EFFECT,
  FOUND,
  EXEMPT,
  WRONG,
  KEYED
}
