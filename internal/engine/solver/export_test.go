package solver

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// CheckLanes reports a lane, padding included, that a kernel could not safely be given.
func (s *Solver) CheckLanes() error {
	records := int32(min(len(s.tiling.Records), len(s.tiling.Facings)))
	for k := range s.tiling.Blocks {
		if b := &s.tiling.Blocks[k]; b.First < 0 || b.First+kernel.Lanes > s.tiling.Ground || b.Count > kernel.Lanes {
			return fmt.Errorf("block %d runs from record %d, of %d", k, b.First, s.tiling.Ground)
		}
	}
	for k := range s.tiling.Tiles {
		t := &s.tiling.Tiles[k]
		var batches []batchIndexes
		for i := range t.Discs {
			b := &t.Discs[i]
			batches = append(batches, batchIndexes{b.Count, &b.Contacts.A, &b.Contacts.B, &b.Contacts.A, &b.Contacts.B})
		}
		for _, list := range [][]kernel.ManifoldBatch{t.Loose, t.Walls} {
			for i := range list {
				b := &list[i]
				if b.Shared {
					if err := checkShared(b, t, s.tiling.Ground, records); err != nil {
						return fmt.Errorf("tile %d, batch %d: %w", k, i, err)
					}
					continue
				}
				batches = append(batches, batchIndexes{b.Count, &b.Contacts.A, &b.Contacts.B, &b.Contacts.A, &b.Out})
			}
		}
		for _, list := range [][]kernel.JointBatch{t.Pins, t.Lines} {
			for i := range list {
				b := &list[i]
				batches = append(batches, batchIndexes{b.Count, &b.A, &b.B, &b.OutA, &b.OutB})
			}
		}
		for i, b := range batches {
			if err := b.check(t, s.tiling.Ground, records); err != nil {
				return fmt.Errorf("tile %d, batch %d: %w", k, i, err)
			}
		}
	}
	return nil
}

// batchIndexes are the records that a batch reads and writes.
type batchIndexes struct {
	count            int32
	a, b, outA, outB *kernel.Ints
}

func (b batchIndexes) check(t *batch.Tile, ground, records int32) error {
	if b.count < 1 || b.count > kernel.Lanes {
		return fmt.Errorf("%d lanes are in use", b.count)
	}
	seen := map[int32]bool{}
	for i := range int32(kernel.Lanes) {
		for _, end := range [][2]int32{{b.a[i], b.outA[i]}, {b.b[i], b.outB[i]}} {
			in, out := end[0], end[1]
			sound := in >= 0 && in < records && out >= 0 && out < records
			switch {
			case i >= b.count:
				sound = sound && in == t.Spare && out == t.Spare
			case in < ground:
				sound, seen[in] = sound && out == in && !seen[in], true
			default:
				sound = sound && out == t.Sink()
			}
			if !sound {
				return fmt.Errorf("lane %d of %d reads record %d and writes %d, of %d", i, b.count, in, out, records)
			}
		}
	}
	return nil
}

// checkShared checks that all lanes read one hub, and that each writes a record of its own that is no body's.
func checkShared(b *kernel.ManifoldBatch, t *batch.Tile, ground, records int32) error {
	spare := b.Contacts.B
	for i := range b.Count {
		if b.Contacts.B[i] != b.Contacts.B[0] || b.Contacts.A[i] == b.Contacts.B[0] || b.Out[i] != b.Out[0]+i || b.Out[i] <= ground || b.Out[i] >= records {
			return fmt.Errorf("lane %d reads hub %d and writes %d, of %d", i, b.Contacts.B[i], b.Out[i], records)
		}
		spare[i] = ground
	}
	out := b.Out
	for i := range b.Count {
		out[i] = t.Sink()
	}
	return batchIndexes{b.Count, &b.Contacts.A, &spare, &b.Contacts.A, &out}.check(t, ground, records)
}

// Fill returns the part of the lanes of its batches of manifolds that are in use.
func (s *Solver) Fill() float64 {
	var used, all int32
	for k := range s.tiling.Tiles {
		for n := range s.tiling.Tiles[k].Loose {
			used, all = used+s.tiling.Tiles[k].Loose[n].Count, all+kernel.Lanes
		}
	}
	return float64(used) / float64(all)
}
