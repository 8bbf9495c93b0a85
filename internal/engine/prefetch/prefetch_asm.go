//go:build !purego && (amd64 || arm64)

package prefetch

import "unsafe"

// each needs at least one index.
//
//go:noescape
func each(table unsafe.Pointer, size uintptr, indices []int32)

//go:noescape
func all(table unsafe.Pointer, size uintptr)
