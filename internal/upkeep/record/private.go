package record

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Some databases, such as Supabase's, grant every new table to other roles by default. The record holds banned members,
// private boards and profiles, so those grants are taken back. What an operator grants afterwards stays.

// unguardedRelations are what releases made without taking those grants back.
var unguardedRelations = []string{
	"laurel_migrations", "laurel_record", "laurel_partitions", "laurel_rows", "laurel_entries", "laurel_lost_rows", "laurel_lost",
	"laurel_migrations_id_seq", "laurel_partitions_id_seq", "laurel_lost_rows_id_seq",
}

// execPrivately runs statements, and makes private the tables, views and sequences that they create.
func (t *transaction) execPrivately(ctx context.Context, statements string) error {
	const relations = `SELECT relname::text FROM pg_class
		WHERE relnamespace = $1::integer::oid AND relkind IN ('r', 'v', 'S') AND starts_with(relname, 'laurel_')`
	before, err := t.texts(ctx, relations, t.db.schemaID)
	if err != nil {
		return err
	}
	if _, err := t.tx.Exec(ctx, statements); err != nil {
		return err
	}
	after, err := t.texts(ctx, relations, t.db.schemaID)
	if err != nil {
		return err
	}
	return t.revokeDefaultGrants(ctx, slices.DeleteFunc(after, func(name string) bool { return slices.Contains(before, name) }))
}

// revokeDefaultGrants shuts out of some relations the roles that default privileges name, but for the record's own.
func (t *transaction) revokeDefaultGrants(ctx context.Context, relations []string) error {
	const query = `
		SELECT DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', c.oid::regclass,
			CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END)
		FROM pg_class c
		JOIN pg_default_acl d ON d.defaclrole = c.relowner AND d.defaclnamespace IN (0, c.relnamespace)
		CROSS JOIN aclexplode(d.defaclacl) g
		WHERE c.relnamespace = $1::integer::oid AND c.relname = ANY ($2::text[]) AND pg_has_role(c.relowner, 'USAGE')
			AND g.grantee NOT IN (c.relowner, (SELECT oid FROM pg_roles WHERE rolname = current_user))`
	revokes, err := t.texts(ctx, query, t.db.schemaID, relations)
	if err != nil {
		return err
	}
	for _, revoke := range revokes {
		if _, err := t.tx.Exec(ctx, revoke); err != nil {
			return err
		}
	}
	return nil
}

// texts returns the one column of a query.
func (t *transaction) texts(ctx context.Context, query string, args ...any) ([]string, error) {
	rows, _ := t.tx.Query(ctx, query, args...) // the rows hold any error
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
