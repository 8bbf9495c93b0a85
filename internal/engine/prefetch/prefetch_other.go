//go:build purego || !(amd64 || arm64)

package prefetch

import "unsafe"

func each(unsafe.Pointer, uintptr, []int32) {}

func every(unsafe.Pointer, uintptr, uintptr) {}
