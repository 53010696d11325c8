ALTER TABLE laurel_partitions ADD begun_at timestamptz, ADD copied_at timestamptz;
ALTER TABLE laurel_partitions ALTER begun_at SET DEFAULT now();

-- The partition's checkpoint when the row was last written.
ALTER TABLE laurel_rows ADD checkpoint bigint NOT NULL DEFAULT 0;

-- What a failover took from the store after the record had copied it.
CREATE TABLE laurel_lost_rows (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    noticed_at   timestamptz NOT NULL DEFAULT now(),
    state        text     NOT NULL CHECK (state IN ('waiting', 'requested', 'changed', 'manual')),
    name         text     NOT NULL, -- with shard, the partition
    shard        integer  NOT NULL,
    board        text,
    table_name   text     COLLATE "C" NOT NULL,
    digest       bytea    NOT NULL,
    sort_size    smallint NOT NULL,
    tie_size     smallint NOT NULL,
    dense        boolean  NOT NULL,
    key          bytea    NOT NULL,
    value        bytea,             -- null if a deletion was lost
    hidden       boolean,
    found        bytea,             -- what the store had instead; null if nothing
    found_hidden boolean,
    owner        bigint   NOT NULL, -- the hash of the member whose row it is
    mentions     bigint[] NOT NULL, -- the hashes of all whose erasure deletes it
    removal      bytea,             -- the digest of the row that a removal or ban of its member writes
    period       text,
    segment      text,
    member       text,
    score        numeric,
    at           timestamptz
);
CREATE INDEX ON laurel_lost_rows (name, shard, owner);
CREATE INDEX ON laurel_lost_rows (digest);
CREATE INDEX ON laurel_lost_rows (removal);
CREATE INDEX ON laurel_lost_rows (id) WHERE state = 'requested';

CREATE VIEW laurel_lost AS
SELECT id, noticed_at, state, board, table_name, value IS NULL AS deletion, period, segment, member, score, at
FROM laurel_lost_rows;
