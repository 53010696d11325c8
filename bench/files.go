package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// files imports a row for each member, and exports a board of ten times as many. The server's own memory is what it
// holds after a restart on the same data, so neither figure counts the ranking itself.
func (b *bench) files(ctx context.Context) error {
	fmt.Fprintf(b.out, "\n## Files, medians of %d rounds\n\n| store | work | seconds | own MB | peak above that, MB |\n|---|---|--:|--:|--:|\n", b.rounds)
	for store := range strings.SplitSeq(b.stores, ",") {
		if err := b.imports(ctx, store); err != nil {
			return err
		}
		if err := b.exports(ctx, store); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) imports(ctx context.Context, store string) error {
	if !b.wants("import") {
		return nil
	}
	var costs []fileCost
	for range b.rounds {
		cost, err := b.importOnce(ctx, store)
		if b.stopAll(); err != nil {
			return err
		}
		costs = append(costs, cost)
	}
	b.printCosts(store, fmt.Sprintf("import %d rows", b.members), costs)
	return nil
}

func (b *bench) exports(ctx context.Context, store string) error {
	if !b.wants("export") {
		return nil
	}
	defer b.stopAll()
	s, err := b.startLaurel(ctx, store)
	if err != nil {
		return err
	}
	large := newBoard("large", b.members*growthFactor)
	if _, err := b.fill(ctx, s, large, "{}"); err != nil {
		return err
	}
	var costs []fileCost
	for range b.rounds {
		cost, err := b.exportOnce(ctx, s, large.path, b.members*growthFactor)
		if err != nil {
			return err
		}
		costs = append(costs, cost)
	}
	b.printCosts(store, fmt.Sprintf("export %d rows", b.members*growthFactor), costs)
	return nil
}

type fileCost struct {
	took      time.Duration
	own, peak int // resident bytes
}

func (b *bench) printCosts(store, work string, costs []fileCost) {
	took := median(costs, func(c fileCost) time.Duration { return c.took })
	own := median(costs, func(c fileCost) int { return c.own })
	above := median(costs, func(c fileCost) int { return c.peak - c.own })
	fmt.Fprintf(b.out, "| %s | %s | %.1f | %d | %d |\n", store, work, took.Seconds(), own/1e6, above/1e6)
}

func (b *bench) importOnce(ctx context.Context, store string) (cost fileCost, err error) {
	s, err := b.startLaurel(ctx, store)
	if err != nil {
		return cost, err
	}
	file := []byte("member,score\n")
	for member := range b.members {
		file = append(appendID(file, member), ',')
		file = append(strconv.AppendInt(file, int64(member)*7919%1_000_003, 10), '\n')
	}
	const path = "/v1/boards/imported"
	cost, err = s.watch(ctx, http.MethodPost, path+"/import", file, func(reply io.Reader) error {
		report, err := io.ReadAll(reply)
		if err == nil && !bytes.Contains(report, fmt.Appendf(nil, `"accepted":%d,`, b.members)) {
			err = fmt.Errorf("the import answered %s", report)
		}
		return err
	})
	if err != nil {
		return cost, err
	}
	cost.own, err = b.residentAfresh(ctx, s, path)
	return cost, err
}

func (b *bench) exportOnce(ctx context.Context, s *system, path string, members int) (fileCost, error) {
	own, err := b.residentAfresh(ctx, s, path)
	if err != nil {
		return fileCost{}, err
	}
	cost, err := s.watch(ctx, http.MethodGet, path+"/export", nil, func(reply io.Reader) error {
		lines, rows := bufio.NewScanner(reply), -1
		for lines.Scan() {
			rows++
		}
		if lines.Err() == nil && rows != members {
			return fmt.Errorf("the export has %d rows of %d", rows, members)
		}
		return lines.Err()
	})
	cost.own = own
	return cost, err
}

// residentAfresh restarts the server, and returns its memory once it has read from a board.
func (b *bench) residentAfresh(ctx context.Context, s *system, path string) (int, error) {
	s.server.kill()
	if err := b.serve(ctx, s); err != nil {
		return 0, err
	}
	_, err := s.call(http.MethodGet, path+"/entries", "")
	return s.server.resident(), err
}

// watch makes one long request, and samples the server's memory meanwhile.
func (s *system) watch(ctx context.Context, method, path string, body []byte, check func(io.Reader) error) (fileCost, error) {
	began, done := time.Now(), make(chan error, 1)
	go func() { done <- s.stream(ctx, method, path, body, check) }()
	ticks, peak := time.NewTicker(10*time.Millisecond), 0
	defer ticks.Stop()
	for {
		peak = max(peak, s.server.resident())
		select {
		case err := <-done:
			return fileCost{took: time.Since(began), peak: peak}, err
		case <-ticks.C:
		}
	}
}

func (s *system) stream(ctx context.Context, method, path string, body []byte, check func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.server.addr+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+adminKey)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	return check(reply.Body)
}
