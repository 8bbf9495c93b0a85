package force

import (
	"cmp"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// bonds are a tile's. Between steps their strains live in the world. One that breaks keeps its lane until the next search.
type bonds struct {
	links   []batch.Link
	batches []kernel.BondBatch
	broken  []Broken
}

// A Broken bond bore more than it could.
type Broken struct {
	A, B         store.Entity
	Point, Force vec
	Torque       float64
}

// Deal begins a search's lanes, and gives each bond to the tile of its earlier body.
func (s *Forces) Deal() {
	w := s.model.World
	s.tiles = s.tiles[:0]
	s.Extend()
	for i := 0; !s.idle() && i < len(w.Bonds); i++ {
		if b := &w.Bonds[i]; w.Spans(b) {
			if p, q := s.placeOf(b.A), s.placeOf(b.B); min(p, q) >= 0 {
				t := &s.tiles[s.tiling.TileOf(min(p, q)).Index]
				t.links = append(t.links, batch.Link{A: p, B: q, ID: int32(i)})
			}
		}
	}
}

// placeOf returns a body's slot; or the ground, plus one more than its number as a kinematic body; or -1 if a saved roll lacks it.
func (s *Forces) placeOf(e store.Entity) int32 {
	m := s.model
	if flags := m.FlagsOf(e); flags&store.Static != 0 {
		return s.tiling.Ground
	} else if flags&store.Kinematic != 0 {
		return s.tiling.Ground + 1 + m.KinematicOf(e)
	} else if first := m.Listed(uint32(e)); first >= 0 {
		return s.tiling.SlotOf[first]
	}
	return -1
}

// Pack gives a tile's bonds their lanes.
func (s *Forces) Pack(t *batch.Tile, p *batch.Packer) {
	if s.idle() {
		return
	}
	own, ground := &s.tiles[t.Index], s.tiling.Ground
	for k := range own.links {
		l := &own.links[k]
		if l.A < ground {
			l.UA = p.Use(l.A)
		}
		if l.B < ground {
			l.UB = p.Use(l.B)
		}
	}
	own.batches = batch.Extend(own.batches, p, own.links, t.Spare, openBonds)
	for k := range own.links {
		l := &own.links[k]
		s.fill(t, &own.batches[l.Lane/kernel.Lanes], l.Lane%kernel.Lanes, l)
	}
}

func openBonds(b *kernel.BondBatch, o batch.Opening, spare int32) {
	b.Count = o.Count
	for i := o.Count; i < kernel.Lanes; i++ {
		b.A[i], b.B[i], b.OutA[i], b.OutB[i], b.OX[i] = spare, spare, spare, spare, 1
	}
}

func (s *Forces) fill(t *batch.Tile, b *kernel.BondBatch, i int32, l *batch.Link) {
	m, w := s.model, s.model.World
	bond := &w.Bonds[l.ID]
	from, to := s.fillEnd(t, &b.A[i], &b.OutA[i], l.A, bond.A), s.fillEnd(t, &b.B[i], &b.OutB[i], l.B, bond.B)
	d, kind := w.Period.Nearest(to.Sub(from)), &w.BondKinds[bond.Kind]
	b.OX[i], b.OY[i] = lane.Narrow(d)
	b.VX[i], b.VY[i] = lane.Narrow(w.Cell.Flow(w.Period.Shift(to.Sub(from))))
	b.Length[i], b.Excess[i], b.Damping[i] = float32(bond.Length), float32(d.Dot(d)-float64(bond.Length*bond.Length)), float32(kind.DampingRatio)
	numbers := kind.Numbers()
	for k := range 3 {
		b.Stiffness[k][i], b.Strength[k][i] = float32(*numbers[k]/m.Unit), cmp.Or(float32(*numbers[3+k]/m.Unit), kernel.Far*1e8)
	}
	whole := lane.Bit(!bond.Gone)
	b.Shear[i], b.Bend[i], b.Holds[i], b.Bond[i], b.Known = bond.Shear, bond.Bend, float32(whole), l.ID, b.Known|whole<<i
}

// fillEnd finds a body's records, and returns where their place counts from.
func (s *Forces) fillEnd(t *batch.Tile, in, out *int32, place int32, e store.Entity) vec {
	m, g := s.model, s.tiling
	if *in, *out = place, place; place < g.Ground {
		return g.Slots[place].Origin
	}
	if *in, *out = g.RecordOf(t, place-g.Ground-1), t.Sink(); place > g.Ground {
		return m.Kinematics[place-g.Ground-1].First.Origin
	}
	return m.CenterOf(int32(m.World.Row(e)), model.Quirky)
}

// Strain adds to the loads the forces of a tile's bonds. The last sweep of a step also writes them back.
func (s *Forces) Strain(t *batch.Tile, sw *batch.Sweep) {
	own := &s.tiles[t.Index]
	if len(own.batches) == 0 {
		return
	}
	s.kernels.StrainBonds(own.batches, s.open(t, sw))
	for k := 0; sw.Relaxes && k < len(own.batches); k++ {
		b := &own.batches[k]
		for i := range lane.Each(b.Known) {
			bond := &s.model.World.Bonds[b.Bond[i]]
			if !(lane.Abs(b.Shear[i])+lane.Abs(b.Bend[i]) < kernel.Far) { // its bodies are being set aside
				b.Shear[i], b.Bend[i] = 0, 0
			}
			if bond.Shear, bond.Bend, bond.Gone = b.Shear[i], b.Bend[i], b.Whole>>i&1 == 0; bond.Gone {
				own.broken = append(own.broken, s.describe(b, i, bond))
			}
		}
		b.Known = b.Whole
	}
}

// describe gives the loads that broke a bond, where its bodies are now.
func (s *Forces) describe(b *kernel.BondBatch, i int32, bond *store.Bond) Broken {
	w, p, q := s.model.World, &s.tiling.Records[b.A[i]].Place, &s.tiling.Records[b.B[i]].Place
	kind, way := &w.BondKinds[bond.Kind], lane.Widen(b.OX[i], b.OY[i]).Add(lane.Widen(q.X-p.X, q.Y-p.Y))
	way = way.Add(lane.Widen(b.VX[i], b.VY[i]).Scale(s.model.DT))
	n, half := way.Unit(), way.Scale(0.5)
	if b.A[i] != b.OutA[i] {
		p, half = q, half.Neg()
	}
	point, _ := w.Period.Wrap(s.tiling.Slots[[...]int32{b.A[i], b.B[i]}[lane.Bit(p == q)]].Origin.Add(lane.Widen(p.X, p.Y)).Add(half), [2]int32{})
	force := n.Scale(-kind.Stiffness * float64(b.Stretch[i])).Sub(n.Perp().Scale(kind.ShearStiffness * float64(bond.Shear)))
	return Broken{bond.A, bond.B, point, force, 0 - float64(kind.BendingStiffness*float64(bond.Bend))}
}

// End appends the bonds that broke in this step.
func (s *Forces) End(broken []Broken) []Broken {
	for k := range s.tiles {
		t := &s.tiles[k]
		broken, t.broken = append(broken, t.broken...), t.broken[:0]
	}
	return broken
}
