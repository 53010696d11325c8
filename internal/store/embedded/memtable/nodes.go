package memtable

import "slices"

// builtEntries leaves a built node some room, so that the first writes after a load do not all split.
const builtEntries = fanOut - fanOut/8

func (n *node) count() uint32 { return uint32(len(n.refs) + sum(n.counts)) }

// branchTo makes the entry by which a parent holds n.
func (t *tree) branchTo(n *node) branch {
	if n.branches != nil {
		return branch{n, n.branches[0].bound}
	}
	var buf scratch
	return branch{n, string(t.position(&buf, t.arena.row(n.refs[0])))}
}

// split moves the entries of a parent's ith child, from at onwards, to a new sibling.
func (t *tree) split(parent *node, i, at int) {
	left := parent.branches[i].node
	right := &node{cut(&left.prefixes, at), cut(&left.refs, at), cut(&left.branches, at), cut(&left.counts, at)}
	parent.counts[i] = left.count()
	parent.prefixes = slices.Insert(parent.prefixes, i+1, right.prefixes[0])
	parent.branches = slices.Insert(parent.branches, i+1, t.branchTo(right))
	parent.counts = slices.Insert(parent.counts, i+1, right.count())
}

// cut shortens a slice that is in use to at entries and returns the others, both with the capacity of a node.
func cut[E any](entries *[]E, at int) []E {
	if *entries == nil {
		return nil
	}
	rest := append(make([]E, 0, fanOut), (*entries)[at:]...)
	*entries = slices.Delete(*entries, at, len(*entries))
	if cap(*entries) > fanOut {
		*entries = append(make([]E, 0, fanOut), *entries...)
	}
	return rest
}

// rebalance joins a parent's ith child with the next, and halves the result if it is too large.
func (t *tree) rebalance(parent *node, i int) {
	left, right := parent.branches[i].node, parent.branches[i+1].node
	left.prefixes = append(left.prefixes, right.prefixes...)
	left.refs = append(left.refs, right.refs...)
	left.branches = append(left.branches, right.branches...)
	left.counts = append(left.counts, right.counts...)

	parent.counts[i] += parent.counts[i+1]
	parent.prefixes = slices.Delete(parent.prefixes, i+1, i+2)
	parent.branches = slices.Delete(parent.branches, i+1, i+2)
	parent.counts = slices.Delete(parent.counts, i+1, i+2)
	if len(left.prefixes) >= fanOut {
		t.split(parent, i, len(left.prefixes)/2)
	}
}

// build replaces the tree's rows with items, which are in order.
func (t *tree) build(items []item) {
	level := pack(items, func(leaf *node, items []item, room int) {
		leaf.prefixes, leaf.refs = make([]prefix, len(items), room), make([]ref, len(items), room)
		for i, item := range items {
			leaf.prefixes[i], leaf.refs[i] = item.prefix, item.ref
		}
	})
	for len(level) > 1 {
		level = pack(level, func(parent *node, children []*node, room int) {
			parent.prefixes, parent.branches, parent.counts = make([]prefix, 0, room), make([]branch, 0, room), make([]uint32, 0, room)
			for _, child := range children {
				parent.prefixes = append(parent.prefixes, child.prefixes[0])
				parent.branches = append(parent.branches, t.branchTo(child))
				parent.counts = append(parent.counts, child.count())
			}
		})
	}
	t.root, t.size = level[0], len(items)
}

// pack deals entries evenly into the nodes of one level.
func pack[E any](entries []E, fill func(n *node, entries []E, room int)) []*node {
	level := make([]*node, len(entries)/builtEntries+1)
	room := fanOut
	if len(level) == 1 {
		room = len(entries)
	}
	for i := range level {
		share := len(entries) / (len(level) - i)
		level[i] = new(node)
		fill(level[i], entries[:share], room)
		entries = entries[share:]
	}
	return level
}
