package suite

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// BenchmarkRecordCopier loads b.N members into Redis as fast as batches go, and waits until PostgreSQL has them all.
// The copier keeps up if it is no more than a second or two behind when the loading ends.
func BenchmarkRecordCopier(b *testing.B) {
	const batchSize = 1000
	ctx, postgres := b.Context(), testenv.Postgres(b)
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	db, err := laurel.Open(ctx, testenv.Redis(b).URL, &laurel.Options{Record: postgres.URL, Logger: slog.New(slog.DiscardHandler)})
	check(err)
	defer db.Close()
	conn, err := pgx.Connect(ctx, postgres.URL)
	check(err)
	defer conn.Close(ctx)
	board := db.Board("b")
	_, _, err = board.Put(ctx, laurel.Rules{})
	check(err)

	b.ResetTimer()
	for first := 0; first < b.N; first += batchSize {
		scores := make([]laurel.Submission, min(batchSize, b.N-first))
		for i := range scores {
			scores[i] = laurel.Submission{Member: fmt.Sprintf("%08d", first+i), Score: laurel.Int(rand.Int64N(1e9))}
		}
		check(errOf(board.SubmitBatch(ctx, scores)))
	}
	loading := b.Elapsed()
	for copied := 0; copied < b.N; {
		time.Sleep(500 * time.Millisecond) // counting takes processor time from the copier
		check(conn.QueryRow(ctx, "SELECT count(*) FROM laurel_entries").Scan(&copied))
	}
	b.StopTimer()

	b.ReportMetric(float64(b.N)/loading.Seconds(), "loaded/s")
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "copied/s")
	b.ReportMetric((b.Elapsed() - loading).Seconds(), "s-behind")
}
