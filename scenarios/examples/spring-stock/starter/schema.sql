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

INSERT INTO stock VALUES ('kettle', 10000000);

-- A test holds Harrier's counts to these lines in the server's log. The trigger is deferred, so a
-- movement that is rolled back leaves no line.
CREATE FUNCTION log_movement() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE LOG 'committed order %', NEW.order_id;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER log_movement AFTER INSERT ON stock_movements
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION log_movement();
