CREATE TABLE outbox (order_id text PRIMARY KEY);

CREATE TABLE documents (id bigserial PRIMARY KEY, body jsonb NOT NULL);

CREATE TABLE bookings (
  number bigint GENERATED ALWAYS AS IDENTITY,
  booked date NOT NULL DEFAULT current_date,
  order_id text NOT NULL,
  PRIMARY KEY (number, booked)
) PARTITION BY RANGE (booked);
CREATE TABLE bookings_old PARTITION OF bookings FOR VALUES FROM (MINVALUE) TO ('2020-01-01');
CREATE TABLE bookings_new PARTITION OF bookings DEFAULT;

CREATE TABLE seen_orders (order_id text PRIMARY KEY);
CREATE TABLE charges (number bigserial PRIMARY KEY, order_id text NOT NULL, cents integer);
