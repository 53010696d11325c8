package main

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/exp/apidiff"
)

// incompatibilities lists the changes that could stop a program which was written against the released packages.
func incompatibilities(released, today snapshot) ([]string, error) {
	var broken []string
	for _, path := range slices.Sorted(maps.Keys(released)) {
		before, err := released.load(path)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(before.Scope().Names(), token.IsExported) {
			continue
		}
		if today[path] == nil {
			broken = append(broken, path+": removed")
			continue
		}
		after, err := today.load(path)
		if err != nil {
			return nil, err
		}
		undoMoves(before, after)
		for _, change := range apidiff.Changes(before, after).Changes {
			if !change.Compatible {
				broken = append(broken, path+": "+change.Message)
			}
		}
	}
	return broken, nil
}

// undoMoves treats a type that a package exports through an alias as if the package had declared it. Otherwise apidiff
// calls every moved type a break, and does not look at its fields and methods.
//
// A released alias of another public package's type is left as it is: programs may rely on the two being one type.
func undoMoves(before, after *types.Package) {
	for _, name := range before.Scope().Names() {
		old := definition(before, name)
		if old == nil {
			continue
		}
		if old.Obj().Pkg() != before && !isInternal(old.Obj().Pkg().Path()) {
			continue
		}
		moveInto(before, name, old)
		if current := definition(after, name); current != nil {
			moveInto(after, name, current)
		}
	}
}

// definition returns the defined type that a package exports under a name, or nil.
func definition(pkg *types.Package, name string) *types.Named {
	typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName)
	if !ok || !typeName.Exported() {
		return nil
	}
	named, ok := types.Unalias(typeName.Type()).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	return named.Origin()
}

// moveInto overwrites a type's declaration and its alias in place, so that every use of the type follows.
func moveInto(pkg *types.Package, name string, named *types.Named) {
	moved := types.NewTypeName(named.Obj().Pos(), pkg, name, named)
	*named.Obj() = *moved
	*pkg.Scope().Lookup(name).(*types.TypeName) = *moved
}
