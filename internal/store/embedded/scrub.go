package embedded

import "context"

// Scrub implements [store.Scrubber]. It works in slices, between which writes go on.
func (s *Store) Scrub(ctx context.Context) error {
	if s.options.ReadOnly {
		return ErrReadOnly
	}
	w := s.writer
	var tainted []*table
	err := w.call(ctx, func() error {
		for t := range w.catalog.all() {
			if t.tainted {
				tainted = append(tainted, t)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, t := range tainted {
		if err := s.cleanse(ctx, t); err != nil {
			return err
		}
	}
	if err := s.purge(ctx); err != nil {
		return err
	}
	if err := w.call(ctx, func() error { return w.transact(true, w.disk.wipePages) }); err != nil {
		return err
	}
	s.disk.reading.Lock()
	defer s.disk.reading.Unlock()
	return w.call(ctx, s.disk.truncateWAL)
}

// repeat runs step between commits until it is done.
func (w *writer) repeat(ctx context.Context, step func() (done bool, err error)) (err error) {
	for done := false; !done && err == nil; {
		err = w.call(ctx, func() (err error) {
			done, err = step()
			return err
		})
	}
	return err
}

// cleanse returns once t's log holds no row that was deleted before the call, or t has been dropped.
func (s *Store) cleanse(ctx context.Context, t *table) error {
	w := s.writer
	var sufficient *compaction
	for cold := true; cold; {
		if err := s.load(ctx, t); err != nil {
			return err
		}
		err := w.repeat(ctx, func() (bool, error) {
			if cold = false; t.dropped || !t.tainted || sufficient != nil && t.compaction != sufficient {
				return true, nil
			}
			if cold = t.use() == nil; cold {
				return true, nil
			}
			// A compaction that was under way when a row was deleted may have copied it, so another must follow.
			if c := w.compact(t); !c.tainted {
				sufficient = c
			}
			return false, w.compactSlice(sliceSize)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// purge returns once the tables dropped before the call have no records.
func (s *Store) purge(ctx context.Context) error {
	w, target := s.writer, -1
	return w.repeat(ctx, func() (bool, error) {
		if target < 0 {
			target = w.purged + len(w.purges)
		}
		err := w.purgeSlice(sliceSize)
		return w.purged >= target, err
	})
}
