CREATE TABLE stock (
  sku     text PRIMARY KEY,
  on_hand integer NOT NULL CHECK (on_hand >= 0)
);

CREATE TABLE stock_movements (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  order_id uuid NOT NULL,
  sku      text NOT NULL REFERENCES stock,
  quantity integer NOT NULL CHECK (quantity > 0),
  moved_at timestamptz NOT NULL DEFAULT now()
);

-- Only the mended listener uses this.
CREATE TABLE handled_orders (order_id uuid PRIMARY KEY);

INSERT INTO stock VALUES ('kettle', 10000000);
