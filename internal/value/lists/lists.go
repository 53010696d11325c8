// Package lists holds the loops that the standard library lacks: over slices, and over the pages of a list.
package lists

// Map returns what convert makes of each item. The result is never nil.
func Map[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// Each calls do for each item, until it fails.
func Each[T any](items []T, do func(T) error) error {
	for _, item := range items {
		if err := do(item); err != nil {
			return err
		}
	}
	return nil
}
