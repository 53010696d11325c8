package testenv_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestRedisRestartsWithItsFolder(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t, "--appendonly", "yes", "--appendfsync", "always")
	server.Do("SET", "key", "kept")
	server.Kill()
	server.Start()
	if got := server.Do("GET", "key"); got != "kept" {
		t.Errorf("after a restart the key holds %q", got)
	}
}

func TestPostgresRestartsWithItsData(t *testing.T) {
	t.Parallel()
	server := testenv.Postgres(t)
	run := func(sql string) {
		conn, err := pgx.Connect(t.Context(), server.URL)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close(t.Context())
		if _, err := conn.Exec(t.Context(), sql); err != nil {
			t.Fatal(err)
		}
	}
	run("CREATE TABLE kept ()")
	server.Stop()
	server.Start()
	run("DROP TABLE kept")
}
