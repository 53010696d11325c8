package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
)

// namedKeys are in the store, since a server reads them all again several times a second.
const namedKeys = 100

// keys holds calls with a named key against the same calls with a flag's.
func (b *bench) keys(ctx context.Context) error {
	laurels, err := b.startLaurels(ctx)
	if err != nil {
		return err
	}
	rates := &table{}
	rates.add("case\tstore\ta second\twith a flag's\tratio")
	for _, s := range laurels {
		ranked := newBoard("main", b.members)
		if _, err := b.fill(ctx, s, ranked, "{}"); err != nil {
			return err
		}
		key, err := makeKeys(s, ranked.id)
		if err != nil {
			return err
		}
		submits, ranks := submit(0.5)(ranked), ranked.reading("", 1)
		err = b.holdAgainst(ctx, s, rates, []shape{
			{"submit with a named key", withKey(key, submits), submits, []*board{ranked}},
			{"rank with a named key", withKey(key, ranks), ranks, []*board{ranked}},
		})
		if err != nil {
			return err
		}
		s.server.kill()
	}
	b.report("A named key, against a flag's", rates)
	return nil
}

// makeKeys returns the secret of the last.
func makeKeys(s *system, boards string) (string, error) {
	var key laurel.NewKey
	for i := range namedKeys {
		reply, err := s.call("POST", "/v1/keys", fmt.Sprintf(`{"name":"game-%d","role":"server","boards":%q}`, i, boards))
		if err != nil {
			return "", err
		}
		if err := json.Unmarshal(reply, &key); err != nil {
			return "", err
		}
	}
	return key.Secret, nil
}

func withKey(key string, next workload) workload {
	return func(r *request, dice *rand.Rand) bool {
		r.key = key
		return next(r, dice)
	}
}
