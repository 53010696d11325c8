// Package examples holds the files of the example game, so that `laurel demo` can serve them.
package examples

import "embed"

// Files has the folder "game".
//
//go:embed game/*.html game/*.css game/*.js
var Files embed.FS
