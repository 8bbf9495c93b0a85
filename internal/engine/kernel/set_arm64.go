//go:build !purego

package kernel

// Every arm64 processor that Go runs on has NEON.
func vectorSets() []Set { return []Set{NEON} }

func wideGains() bool { return false }
