package pairs

import (
	"math/bits"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A register finds saved contacts by key. It is made anew in each search, for which a map would take five times as long.
type register struct {
	heads, next []int32 // one more than a place among the saved
	shift       uint
}

func (r *register) bucket(k *model.Key) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return ((k.A.Entity*odd+k.B.Entity)*odd + uint64(k.A.Part)<<20 + uint64(k.B.Part)) * odd >> r.shift
}

func (r *register) fill(saved []Saved) {
	width := bits.Len(uint(len(saved)))
	r.heads, r.next, r.shift = grid.Resize(r.heads, 1<<width), grid.Resize(r.next, len(saved)), uint(64-width)
	clear(r.heads)
	for i := range saved {
		head := &r.heads[r.bucket(&saved[i].Key)]
		r.next[i], *head = *head, int32(i+1)
	}
}

// find returns the place of a key, or -1.
func (r *register) find(saved []Saved, k *model.Key) int32 {
	if len(saved) == 0 {
		return -1
	}
	at := r.heads[r.bucket(k)] - 1
	for at >= 0 && saved[at].Key != *k {
		at = r.next[at] - 1
	}
	return at
}
