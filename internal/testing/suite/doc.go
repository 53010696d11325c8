// Package suite holds the tests of the library as a whole, on real stores: examples of each rule, races, crashes, and
// a model that random histories are compared with. It has no code of its own.
package suite
