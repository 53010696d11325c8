// Package spill keeps on disk what may not fit in memory: a temporary file, and a sort that uses one.
package spill

import (
	"errors"
	"os"
)

// File is a temporary file that is gone once it is closed.
type File struct {
	*os.File
	linked bool
}

// NewFile makes a File in [os.TempDir].
func NewFile() (*File, error) {
	file, err := os.CreateTemp("", "laurel-*")
	if err != nil {
		return nil, err
	}
	// Where an open file can be unlinked, nothing is left behind even if the process is killed.
	return &File{File: file, linked: os.Remove(file.Name()) != nil}, nil
}

// Close closes and removes the file.
func (f *File) Close() error {
	err := f.File.Close()
	if f.linked {
		err = errors.Join(err, os.Remove(f.Name()))
	}
	return err
}
