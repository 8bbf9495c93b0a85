package kernel

import (
	"errors"
	"fmt"
	"slices"
)

// A Set is an instruction set that kernels can run on. All give the same bits.
// Only those that Available lists may be used.
type Set uint8

// The instruction sets.
const (
	Scalar Set = iota // plain Go, available everywhere
	AVX2
	AVX512
	NEON
)

// Errors of Parse.
var (
	ErrUnknownSet     = errors.New("unknown instruction set")
	ErrUnavailableSet = errors.New("instruction set not available")
)

// Assembly cannot be preempted, so one call takes on this much at most.
const (
	batchesPerCall = 512
	runsPerCall    = 4096
)

// String returns scalar, avx2, avx512 or neon.
func (s Set) String() string {
	if s > NEON {
		return fmt.Sprintf("Set(%d)", uint8(s))
	}
	return [...]string{"scalar", "avx2", "avx512", "neon"}[s]
}

// Parse returns the set of the given name, if this processor and build can run it.
func Parse(name string) (Set, error) {
	for s := Scalar; s <= NEON; s++ {
		if s.String() != name {
			continue
		}
		if !slices.Contains(Available(), s) {
			return Scalar, fmt.Errorf("%w: %s (this processor and build have %v)", ErrUnavailableSet, s, Available())
		}
		return s, nil
	}
	return Scalar, fmt.Errorf("%w %q (want scalar, avx2, avx512 or neon)", ErrUnknownSet, name)
}

// Available lists the sets that this processor and build can run, Scalar first.
func Available() []Set {
	return append([]Set{Scalar}, vectorSets()...)
}

// Best returns the default set: AVX-512 on the processors where it was measured to gain, or else AVX2, or else Scalar.
// NEON has only run under emulation, so it has to be asked for.
func Best() Set {
	switch sets := Available(); {
	case slices.Contains(sets, AVX512) && wideGains():
		return AVX512
	case slices.Contains(sets, AVX2):
		return AVX2
	}
	return Scalar
}
