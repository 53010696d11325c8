package suite

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/laurelrank/laurel"
)

// onFullBoards measures a call for random members of a board of 100,000, from one caller and from many.
func onFullBoards(b *testing.B, call func(board laurel.Board, member string) error) {
	members := numbered("m", 100_000)
	for _, kind := range []struct {
		name string
		site func(testing.TB) *site
	}{{"embedded", embeddedSite}, {"redis", redisSite}} {
		b.Run(kind.name, func(b *testing.B) {
			s := kind.site(b)
			board := must(openOver(b.Context(), s.store, s.store, nil))(b).Board("b")
			_, _, err := board.Put(b.Context(), laurel.Rules{Operator: laurel.OperatorSum})
			succeed(b, err)
			for part := range slices.Chunk(members, 1000) {
				var scores []laurel.Submission
				for _, member := range part {
					scores = append(scores, score(member, rand.IntN(1e6)))
				}
				must(board.SubmitBatch(b.Context(), scores))(b)
			}
			b.Run("alone", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := call(board, members[rand.IntN(len(members))]); err != nil {
						b.Fatal(err)
					}
				}
			})
			b.Run("parallel", func(b *testing.B) {
				b.ReportAllocs()
				b.SetParallelism(32)
				b.RunParallel(func(pb *testing.PB) {
					for pb.Next() {
						if err := call(board, members[rand.IntN(len(members))]); err != nil {
							b.Error(err)
						}
					}
				})
			})
		})
	}
}

func BenchmarkEntry(b *testing.B) {
	ctx := b.Context()
	onFullBoards(b, func(board laurel.Board, member string) error { return errOf(board.Entry(ctx, member, laurel.View{})) })
}

// The embedded store flushes once a second here, so this measures Laurel and not the disk.
func BenchmarkSubmit(b *testing.B) {
	ctx := b.Context()
	onFullBoards(b, func(board laurel.Board, member string) error { return errOf(board.Submit(ctx, score(member, 1000))) })
}
