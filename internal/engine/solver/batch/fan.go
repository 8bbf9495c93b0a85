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

// A fan is the sectors of one hub. Its batches are adjacent.
type fan struct {
	schedule     *schedule.Schedule
	hub, records int32
	sectors      int
	starts       [mostSectors + 1]int // among its tile's Loose

	// Of the turn under way.
	run     Kernel
	set     kernel.Set
	batches []kernel.ManifoldBatch
	pass    *kernel.Pass
}

// packFan packs the links of one hub in sectors, and reports whether there are enough for that.
func (g *Tiling) packFan(t *Tile, links []Link, p *Packer) bool {
	sectors := min(len(links)/leastSector, mostSectors)
	if sectors < 2 {
		return false
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.UA, b.UA) })
	w := fan{schedule: g.schedule, hub: links[0].Hub - 1, sectors: sectors}
	w.records = g.records.Add(int32(sectors*sectorRecords)) - int32(sectors*sectorRecords)
	w.starts[0] = len(t.Loose)
	for k := range sectors {
		n := len(links) / (sectors - k)
		for n > 0 && n < len(links) && links[n].UA == links[n-1].UA {
			n++
		}
		t.Loose = Extend(t.Loose, p, links[:n], t.Spare, openManifolds)
		g.fillManifolds(t, t.Loose, links[:n], p)
		w.starts[k+1], links = len(t.Loose), links[n:]
		for i := w.starts[k]; i < len(t.Loose); i++ {
			share(&t.Loose[i], w.partOf(k)+1)
			t.Loose[i].Sectors = uint8(sectors)
		}
	}
	g.copiesOf(t)
	t.fans = append(t.fans, w)
	return true
}

func (w *fan) partOf(sector int) int32 { return w.records + int32(sector*sectorRecords) }

// Solve is Apply for the kernel of a sweep, and for a list's batches from one to another. It shares out the fans among those.
func (t *Tile) Solve(run Kernel, set kernel.Set, list List, first, end int, p *kernel.Pass) {
	for k := 0; list == Loose && k < len(t.fans); k++ {
		if w := &t.fans[k]; first <= w.starts[0] && w.starts[0] < end {
			t.Apply(run, set, t.Loose[first:w.starts[0]], p)
			w.run, w.set, w.batches, w.pass, first = run, set, t.Loose, p, w.starts[w.sectors]
			w.schedule.Share(w, w.sectors)
			p.Bodies[w.hub] = meanOf(p.Bodies[w.hub], p.Bodies[w.records:], w.sectors, sectorRecords)
		}
	}
	t.Apply(run, set, t.Manifolds(list)[first:end], p)
}

// Do runs one sector.
func (w *fan) Do(sector int) {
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
