package batch

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/schedule"
)

// A hub with very many contacts is split once more. They are cut into sectors that share no other body, each of which
// acts on its own part of the hub's mass. So sectors may run on any workers, and their number follows the scene alone.

const (
	leastSector, mostSectors = 512, 32
	// A sector's records are its part of the hub and that part's copies, clear of the next one's cache lines.
	sectorRecords = kernel.Lanes + 4
)

// A wheel is the sectors of one hub. Its batches are adjacent.
type wheel struct {
	schedule     *schedule.Schedule
	hub, records int32
	sectors      int
	starts       [mostSectors + 1]int // among its batches

	// Of the turn under way.
	run     Kernel
	set     kernel.Set
	batches []kernel.ManifoldBatch
	pass    *kernel.Pass
}

// packWheel packs the links of one hub in sectors, and reports whether there are enough for that.
func (g *Tiling) packWheel(t *Tile, links []Link, p *Packer) bool {
	sectors := min(len(links)/leastSector, mostSectors)
	if sectors < 2 || len(t.wheels) == 1<<8-1 {
		return false
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.UA, b.UA) })
	w := wheel{schedule: g.schedule, hub: links[0].Hub - 1, sectors: sectors}
	w.records = g.records.Add(int32(sectors*sectorRecords)) - int32(sectors*sectorRecords)
	first := len(t.Loose)
	for k := range sectors {
		n := len(links) / (sectors - k)
		for n > 0 && n < len(links) && links[n].UA == links[n-1].UA {
			n++
		}
		t.Loose = Extend(t.Loose, p, links[:n], t.Spare, openManifolds)
		g.fillManifolds(t, t.Loose, links[:n], p)
		w.starts[k+1], links = len(t.Loose)-first, links[n:]
		for i := first + w.starts[k]; i < len(t.Loose); i++ {
			share(&t.Loose[i], w.partOf(k)+1)
			t.Loose[i].Sectors = uint8(sectors)
		}
	}
	g.copiesOf(t)
	t.wheels = append(t.wheels, w)
	t.Loose[first].Wheel = uint8(len(t.wheels))
	return true
}

func (w *wheel) partOf(sector int) int32 { return w.records + int32(sector*sectorRecords) }

// wheelAt returns the wheel that some batches begin with, if they have the whole of one.
func (t *Tile) wheelAt(batches []kernel.ManifoldBatch) *wheel {
	if k := batches[0].Wheel; k > 0 && t.wheels[k-1].starts[t.wheels[k-1].sectors] <= len(batches) {
		return &t.wheels[k-1]
	}
	return nil
}

// turn runs a kernel on all sectors, and returns how many batches they have.
func (w *wheel) turn(run Kernel, set kernel.Set, batches []kernel.ManifoldBatch, p *kernel.Pass) int {
	w.run, w.set, w.batches, w.pass = run, set, batches, p
	w.schedule.Share(w, w.sectors)
	p.Bodies[w.hub] = meanOf(p.Bodies[w.hub], p.Bodies[w.records:], w.sectors, sectorRecords)
	return w.starts[w.sectors]
}

// Do runs one sector.
func (w *wheel) Do(sector int) {
	p, record, n := w.pass, w.partOf(sector), float32(w.sectors)
	part := &p.Bodies[record]
	*part, p.Facings[record] = p.Bodies[w.hub], p.Facings[w.hub]
	part.Motion.InvMass, part.Place.InvInertia = n*part.Motion.InvMass, n*part.Place.InvInertia
	for batches := w.batches[w.starts[sector]:w.starts[sector+1]]; len(batches) > 0; batches = batches[1:] {
		if b := &batches[0]; b.Count > 0 {
			ends := b.Contacts.B
			for i := range b.Count {
				b.Contacts.B[i] = record
			}
			split(w.run, w.set, batches, p)
			b.Contacts.B = ends
		}
	}
}
