package main

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/redis/go-redis/v9"
)

const ceilingRole = "ceiling"

// serveReference runs one of the two services that Laurel is measured against.
func serveReference(role, listen string) error {
	if role == ceilingRole {
		reply := []byte(`{"member":"00000000","score":123456789,"rank":123456}`)
		return http.ListenAndServe(listen, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(reply)
		}))
	}
	b := baseline{redis.NewClient(&redis.Options{Addr: role})}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /readyz", answer(func(r *http.Request) (any, error) { return b.Ping(r.Context()).Result() }))
	mux.HandleFunc("POST /v1/boards/{board}/scores", answer(b.submit))
	mux.HandleFunc("GET /v1/boards/{board}/entries", answer(func(r *http.Request) (any, error) { return b.page(r, 0, 9) }))
	mux.HandleFunc("GET /v1/boards/{board}/entries/{member}", answer(func(r *http.Request) (any, error) { return b.entry(r, r.PathValue("member")) }))
	mux.HandleFunc("GET /v1/boards/{board}/entries/{member}/around", answer(b.around))
	return http.ListenAndServe(listen, mux)
}

// baseline is the service that people write by hand: a plain sorted set, and one round trip per command.
type baseline struct{ *redis.Client }

type baselineEntry struct {
	Member string  `json:"member"`
	Score  float64 `json:"score"`
	Rank   int64   `json:"rank"`
}

func (b baseline) submit(r *http.Request) (any, error) {
	var sent baselineEntry
	if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
		return nil, err
	}
	if err := b.ZAddGT(r.Context(), r.PathValue("board"), redis.Z{Member: sent.Member, Score: sent.Score}).Err(); err != nil {
		return nil, err
	}
	return b.entry(r, sent.Member)
}

func (b baseline) entry(r *http.Request, member string) (any, error) {
	index, err := b.ZRevRank(r.Context(), r.PathValue("board"), member).Result()
	if err != nil {
		return nil, err
	}
	score, err := b.ZScore(r.Context(), r.PathValue("board"), member).Result()
	return baselineEntry{member, score, index + 1}, err
}

func (b baseline) around(r *http.Request) (any, error) {
	radius, err := strconv.ParseInt(r.FormValue("radius"), 10, 64)
	if err != nil {
		return nil, err
	}
	index, err := b.ZRevRank(r.Context(), r.PathValue("board"), r.PathValue("member")).Result()
	if err != nil {
		return nil, err
	}
	return b.page(r, max(0, index-radius), index+radius)
}

func (b baseline) page(r *http.Request, first, last int64) (any, error) {
	found, err := b.ZRevRangeWithScores(r.Context(), r.PathValue("board"), first, last).Result()
	entries := make([]baselineEntry, len(found))
	for i, z := range found {
		entries[i] = baselineEntry{z.Member.(string), z.Score, first + int64(i) + 1}
	}
	return entries, err
}

func answer(call func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply, err := call(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply)
	}
}
