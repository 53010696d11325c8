// Package rebuild fills a new generation of a board from the old one, for rules under which its rows are stored
// otherwise. The engine holds back the board's writes meanwhile, and then switches to the new generation.
//
// It copies whatever the registry of tables lists. A row keeps its bytes and follows its member to their new shard,
// unless its form of value has a treatment here.
package rebuild
