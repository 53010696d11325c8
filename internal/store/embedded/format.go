package embedded

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

const (
	applicationID = 0x4c61_7572 // "Laur"
	formatVersion = len(migrations)
)

// ErrOlder is the refusal to read a folder whose database has an older version. Opening it to write raises it.
var ErrOlder = errors.New("it was written by an older Laurel")

// migrations[n] takes a database from version n to the next. Version 0 is an empty one.
var migrations = [...]string{`
CREATE TABLE tables (
	id        INTEGER PRIMARY KEY,
	partition TEXT, -- NULL, as is name, from a drop until the table's records are gone
	shard     INTEGER NOT NULL,
	name      TEXT,
	sort_size INTEGER NOT NULL,
	tie_size  INTEGER NOT NULL,
	dense     INTEGER NOT NULL,
	tainted   INTEGER NOT NULL DEFAULT 0 -- whether its records may hold a deleted row
) STRICT;
CREATE TABLE log (
	seq      INTEGER PRIMARY KEY,
	table_id INTEGER NOT NULL,
	checksum INTEGER NOT NULL,
	record   BLOB NOT NULL
) STRICT;
CREATE INDEX log_by_table ON log (table_id);`, `
CREATE TABLE spilled (
	table_id INTEGER NOT NULL,
	key      BLOB NOT NULL,
	state    INTEGER NOT NULL, -- 1 if listed, 2 if hidden
	position BLOB,             -- NULL if the row is hidden, or its position is its key
	value    BLOB NOT NULL,
	PRIMARY KEY (table_id, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX spilled_in_order ON spilled (table_id, position) WHERE position IS NOT NULL;
CREATE TABLE spilled_counts (
	table_id INTEGER PRIMARY KEY,
	listed   INTEGER NOT NULL,
	hidden   INTEGER NOT NULL
) STRICT;`,
}

// checkFormat refuses, before anything is written to it, a database that this version cannot read.
func (d *disk) checkFormat() error {
	var application, objects int
	err := d.conn.QueryRowContext(context.Background(), `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &d.version, &objects)
	switch {
	case err != nil:
		return fmt.Errorf("reading %s: %w", databaseFile, err)
	case application == 0 && d.version == 0 && objects == 0:
		return nil
	case application != applicationID || d.version < 1:
		return fmt.Errorf("%s is some other program's database", databaseFile)
	case d.version > formatVersion:
		return fmt.Errorf("its format is version %d, newer than the %d that this Laurel reads: upgrade Laurel", d.version, formatVersion)
	}
	return nil
}

// raiseFormat brings the database to this version's format, in one commit.
func (d *disk) raiseFormat() error {
	if d.version == formatVersion {
		return nil
	}
	_, err := d.conn.ExecContext(context.Background(), fmt.Sprintf(
		"BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;",
		strings.Join(migrations[d.version:], "\n"), applicationID, formatVersion))
	if err == nil {
		d.version = formatVersion
	}
	return err
}
