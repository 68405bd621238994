-- The runtime that this store belongs to. There is no row until one has opened it.
CREATE TABLE hermes_owner (
    id      int PRIMARY KEY CHECK (id = 1),
    runtime text NOT NULL               -- NAMESPACE/NAME, or NAME
);

-- Plain SQL cannot end a transaction with an error of its choice.
CREATE FUNCTION hermes_refuse_former_owner() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the store no longer belongs to this runtime' USING ERRCODE = 'HM001';
END $$;
