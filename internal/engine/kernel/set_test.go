package kernel

import (
	"errors"
	"slices"
	"testing"
)

func TestParseAcceptsOnlyAvailableSets(t *testing.T) {
	for name, want := range map[string]Set{"scalar": Scalar, "avx2": AVX2, "avx512": AVX512, "neon": NEON} {
		got, err := Parse(name)
		if !slices.Contains(Available(), want) {
			if !errors.Is(err, ErrUnavailableSet) {
				t.Errorf("Parse(%q) gives error %v, want ErrUnavailableSet", name, err)
			}
		} else if got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v", name, got, err)
		}
	}
	if _, err := Parse("sse"); !errors.Is(err, ErrUnknownSet) {
		t.Errorf(`Parse("sse") gives error %v, want ErrUnknownSet`, err)
	}
}

func TestBestIsAvailableAndNotNEON(t *testing.T) {
	if best := Best(); best == NEON || !slices.Contains(Available(), best) {
		t.Errorf("Best() = %v, of %v", best, Available())
	}
}
