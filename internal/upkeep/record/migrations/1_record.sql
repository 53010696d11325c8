-- One row, which says whose record this is.
CREATE TABLE laurel_record (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    store_id text    NOT NULL,
    layout   integer NOT NULL,
    complete boolean NOT NULL -- the first full copy has ended
);

CREATE TABLE laurel_partitions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text    NOT NULL,
    shard      integer NOT NULL,
    board      text,
    checkpoint bigint  NOT NULL,
    UNIQUE (name, shard)
);

-- The store's rows, byte for byte. The last five columns are decoded from them, for listed entries only.
CREATE TABLE laurel_rows (
    partition_id bigint   NOT NULL,
    table_name   text     COLLATE "C" NOT NULL,
    digest       bytea    NOT NULL, -- of the table's name and the key
    sort_size    smallint NOT NULL,
    tie_size     smallint NOT NULL,
    dense        boolean  NOT NULL,
    key          bytea    NOT NULL,
    value        bytea    NOT NULL,
    hidden       boolean  NOT NULL,
    period       text,
    segment      text,
    member       text,
    score        numeric,
    at           timestamptz,
    PRIMARY KEY (partition_id, table_name, digest)
);

CREATE VIEW laurel_entries AS
SELECT p.board, r.period, r.segment, r.member, r.score, r.at
FROM laurel_rows r JOIN laurel_partitions p ON p.id = r.partition_id
WHERE r.member IS NOT NULL;
