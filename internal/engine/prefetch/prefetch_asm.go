//go:build !purego && (amd64 || arm64)

package prefetch

import "unsafe"

// Each of these asks for at least one line.

//go:noescape
func each(table unsafe.Pointer, size uintptr, indices []int32)

//go:noescape
func every(first unsafe.Pointer, stride, count uintptr)
