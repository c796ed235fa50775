-- The outbox's tables on MySQL and MariaDB. Times are milliseconds since 1970.
CREATE TABLE IF NOT EXISTS harrier_outbox_v1 (
  id bigint AUTO_INCREMENT PRIMARY KEY,
  outbox varchar(40) NOT NULL,
  message_id varchar(255) NOT NULL,
  order_key varbinary(296), -- the outbox's name, a slash and the key, in UTF-8
  exchange varchar(255) NOT NULL,
  routing_key varchar(255) NOT NULL,
  properties longblob NOT NULL, -- the payload of an AMQP 0-9-1 content header frame
  body longblob NOT NULL,
  bytes bigint NOT NULL, -- of properties and body
  written_at bigint NOT NULL,
  retry_at bigint NOT NULL DEFAULT 0, -- 0 if ready, and the largest bigint if held
  blocked_key varbinary(296), -- order_key, unless the row is ready
  failures integer NOT NULL DEFAULT 0,
  problem text,
  INDEX harrier_outbox_v1_due (outbox, retry_at, id),
  INDEX harrier_outbox_v1_blocked (blocked_key))
  ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS harrier_outbox_v1_lock (outbox varchar(40) PRIMARY KEY)
  ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
