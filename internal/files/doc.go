// Package files has no code of its own. Its tests take files through its packages and a real server.
//
// An import goes through four, each of which knows only those before it:
//
//   - tabular splits CSV, JSON and xlsx into cells, and finds the header.
//   - spelling reads numbers, times and dates as people write them.
//   - sheet reads a table's rows as results for a board, and says what it doubts. It calls no server.
//   - importer checks a sheet or a Redis key against a board, and writes each row once.
//
// Package export writes a ranking out, and spill keeps on disk what may not fit in memory.
package files
