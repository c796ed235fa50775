-- Neither table has a unique key, so a repeat would show as a second row.
CREATE TABLE orders (reference text NOT NULL);

CREATE TABLE invoices (reference text NOT NULL);

-- A test holds Harrier's counts to these lines in the server's log. The triggers are deferred, so a
-- row that is rolled back leaves no line.
CREATE FUNCTION log_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE LOG 'committed to % %', TG_TABLE_NAME, NEW.reference;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER log_order AFTER INSERT ON orders
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION log_row();

CREATE CONSTRAINT TRIGGER log_invoice AFTER INSERT ON invoices
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION log_row();
