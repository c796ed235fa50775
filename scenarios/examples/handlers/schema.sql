CREATE TABLE inbox (message_id text PRIMARY KEY);

CREATE TABLE orders (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, reference text NOT NULL);

CREATE TABLE invoices (reference text NOT NULL);

CREATE TABLE outbox (reference text PRIMARY KEY, sent boolean NOT NULL DEFAULT false);

-- The test counts these lines in the server's log. The trigger is deferred, so it runs as part of
-- the commit: an order that is rolled back leaves no line, and killing the client cannot lose one.
CREATE FUNCTION log_order() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE LOG 'committed order %', NEW.reference;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER log_order AFTER INSERT ON orders
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION log_order();
