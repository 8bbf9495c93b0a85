package narrowphase

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// keep begins a step for some batches. Those whose shapes have barely moved go on with the geometry that they have.
func (s *Phase) keep(t *batch.Tile, list batch.List, first, end int, sw *batch.Sweep, scratch *model.Scratch) {
	if s.model.Outlook < 2 { // the next step is likely to have other lanes
		s.collide(t, list, first, end, sw, scratch)
		return
	}
	batches := t.Manifolds(list)
	s.kernels.KeepManifolds(batches[first:end], &sw.Pass)
	for k := first; k < end; k++ {
		b := &batches[k]
		due := !keeps(b) || b.Stale != 0
		if b.Known = true; due {
			continue
		}
		s.collide(t, list, first, k, sw, scratch)
		if first = k + 1; b.Shared {
			s.tiling.Firm(b)
		}
	}
	s.collide(t, list, first, end, sw, scratch)
}

func keeps(b *kernel.ManifoldBatch) bool { return b.Known && b.Racing == 0 }

// Kept is the geometry that the next step may go on with.
type Kept struct {
	batches []int32   // by their place among all
	numbers []float32 // field by field, of the lanes in use
}

func (s *Phase) batches(yield func(int32, *kernel.ManifoldBatch) bool) {
	n := int32(0)
	for k := range s.tiling.Tiles {
		for list := batch.Loose; list < batch.Lists; list++ {
			for i, batches := 0, s.tiling.Tiles[k].Manifolds(list); i < len(batches); i, n = i+1, n+1 {
				if !yield(n, &batches[i]) {
					return
				}
			}
		}
	}
}

func fieldsOf(g *kernel.Geometry) [17]*kernel.Floats {
	return [...]*kernel.Floats{
		&g.NX, &g.NY, &g.A1, &g.B1, &g.A2, &g.B2, &g.AT, &g.BT, &g.Gap1, &g.Gap2, &g.Slid, &g.TurnedA, &g.TurnedB, &g.Life, &g.Chafe, &g.AngleA, &g.AngleB,
	}
}

// Capture returns what is kept.
func (s *Phase) Capture() (k Kept) {
	count := 0
	for n, b := range s.batches {
		if keeps(b) {
			k.batches, count = append(k.batches, n), count+int(b.Count)*len(fieldsOf(&b.Geometry))
		}
	}
	k.numbers = make([]float32, 0, count)
	for _, b := range s.batches {
		for _, field := range fieldsOf(&b.Geometry) {
			if keeps(b) {
				k.numbers = append(k.numbers, field[:b.Count]...)
			}
		}
	}
	return k
}

// Restore gives it to the batches of a search that was repeated, and reports whether it fits them.
func (s *Phase) Restore(k Kept) bool {
	for n, b := range s.batches {
		if b.Known = len(k.batches) > 0 && k.batches[0] == n; !b.Known {
			continue
		}
		for _, field := range fieldsOf(&b.Geometry) {
			if len(k.numbers) < int(b.Count) {
				return false
			}
			k.numbers = k.numbers[copy(field[:b.Count], k.numbers):]
		}
		k.batches = k.batches[1:]
	}
	return len(k.batches)+len(k.numbers) == 0
}

// Write writes it into a snapshot.
func (k Kept) Write(out *snapshot.Writer) {
	snapshot.WriteSlice(out, k.batches)
	snapshot.WriteSlice(out, k.numbers)
}

// ReadKept reads what Write wrote. Geometry that is not finite is worked out anew.
func ReadKept(in *snapshot.Reader) Kept {
	k := Kept{snapshot.ReadSlice[int32](in), snapshot.ReadSlice[float32](in)}
	if slices.ContainsFunc(k.numbers, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }) {
		return Kept{}
	}
	return k
}
