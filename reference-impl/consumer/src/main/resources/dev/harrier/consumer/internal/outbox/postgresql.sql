-- The outbox's tables on PostgreSQL. Times are milliseconds since 1970.
CREATE TABLE IF NOT EXISTS harrier_outbox_v1 (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  outbox text NOT NULL,
  message_id text NOT NULL,
  order_key bytea, -- the outbox's name, a slash and the key, in UTF-8
  exchange text NOT NULL,
  routing_key text NOT NULL,
  properties bytea NOT NULL, -- the payload of an AMQP 0-9-1 content header frame
  body bytea NOT NULL,
  bytes bigint NOT NULL, -- of properties and body
  written_at bigint NOT NULL,
  retry_at bigint NOT NULL DEFAULT 0, -- 0 if ready, and the largest bigint if held
  blocked_key bytea, -- order_key, unless the row is ready
  failures integer NOT NULL DEFAULT 0,
  problem text);

CREATE INDEX IF NOT EXISTS harrier_outbox_v1_due ON harrier_outbox_v1 (outbox, retry_at, id);

CREATE INDEX IF NOT EXISTS harrier_outbox_v1_blocked ON harrier_outbox_v1 (blocked_key)
  WHERE blocked_key IS NOT NULL;

CREATE TABLE IF NOT EXISTS harrier_outbox_v1_lock (outbox text PRIMARY KEY);
