package lane

// slab allocates values whose addresses never change, and frees them all at once.
type slab[T any] struct {
	items []*T
	used  int
}

func (s *slab[T]) add() *T {
	if s.used == len(s.items) {
		s.items = append(s.items, new(T))
	}
	s.used++
	return s.items[s.used-1]
}

func (s *slab[T]) all() []*T { return s.items[:s.used] }

func (s *slab[T]) reset() {
	var zero T
	for _, item := range s.all() {
		*item = zero
	}
	s.used = 0
}

// emptied clears a buffer for reuse, so that it keeps its capacity but holds on to no other memory.
func emptied[S ~[]E, E any](s S) S {
	clear(s)
	return s[:0]
}
