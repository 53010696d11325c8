package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// snapshot is the export data of a module's public packages, by import path.
type snapshot map[string][]byte

// In a file's name, this stands for the slashes of an import path.
const slash = "+"

// compile takes a snapshot of the module in a folder.
func compile(folder string) (snapshot, error) {
	config := &packages.Config{Dir: folder, Mode: packages.NeedName, BuildFlags: []string{"-trimpath"}}
	all, err := packages.Load(config, "./...")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, pkg := range all {
		if pkg.Name != "main" && !isInternal(pkg.PkgPath) {
			paths = append(paths, pkg.PkgPath)
		}
	}

	config.Mode |= packages.NeedTypes
	public, err := packages.Load(config, paths...)
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(public) > 0 {
		return nil, errors.New("the packages do not compile")
	}
	exported := snapshot{}
	for _, pkg := range public {
		var data bytes.Buffer
		if err := gcexportdata.Write(&data, pkg.Fset, pkg.Types); err != nil {
			return nil, fmt.Errorf("%s: %w", pkg.PkgPath, err)
		}
		exported[pkg.PkgPath] = data.Bytes()
	}
	return exported, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// load returns a copy of a package's types, which the caller may change.
func (s snapshot) load(path string) (*types.Package, error) {
	return gcexportdata.Read(bytes.NewReader(s[path]), token.NewFileSet(), map[string]*types.Package{}, path)
}

func (s snapshot) write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for path, data := range s {
		name := strings.ReplaceAll(path, "/", slash)
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func readSnapshot(folder string) (snapshot, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	exported := snapshot{}
	for _, file := range files {
		path := strings.ReplaceAll(file.Name(), slash, "/")
		exported[path], err = os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
	}
	return exported, nil
}
