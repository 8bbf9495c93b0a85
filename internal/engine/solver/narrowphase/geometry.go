package narrowphase

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// A Geometry is a contact as its lane has it, with the step's total impulse.
type Geometry struct {
	Point, Normal, ArmA, ArmB, Impulse vec
	Gap                                float64
}

// GeometryOf reads a lane.
func (s *Phase) GeometryOf(c batch.Contact) (g Geometry) {
	k, i := c.Common(), c.Lane
	a, b := &s.tiling.Records[k.A[i]], &s.tiling.Records[k.B[i]]
	g.Impulse = lane.Widen(k.SX[i], k.SY[i])
	if c.List == batch.Discs {
		mb := c.Disc()
		d := lane.Widen(k.OX[i], k.OY[i]).Add(lane.Widen(b.Place.X, b.Place.Y).Sub(lane.Widen(a.Place.X, a.Place.Y)))
		ra, rb := float64(mb.RA[i]), float64(mb.RB[i])
		g.Normal, g.Gap = d.Unit(), d.Len()-ra-rb
		// A contact that is over acted along the normal that it had then, which its impulse recalls.
		if g.Gap > kernel.Slop*ra && k.Friction[i] == 0 && g.Impulse != (vec{}) {
			g.Normal = g.Impulse.Unit()
		}
		g.ArmA, g.ArmB = g.Normal.Scale(ra), g.Normal.Scale(-rb)
	} else {
		mb := c.Manifold()
		gap1, gap2 := PresentGaps(mb, i, a, b)
		second := float64(lane.Bit(gap2 < gap1))
		if load := float64(k.PN[i]) + float64(mb.P2[i]); load > 0 {
			second = float64(mb.P2[i]) / load
		}
		shares, n := vec{X: 1 - second, Y: second}, lane.Widen(mb.NX[i], mb.NY[i])
		g.Normal, g.Gap = n, min(gap1, gap2)
		g.ArmA = n.Scale(float64(mb.AT[i])).Sub(n.Perp().Scale(shares.Dot(lane.Widen(mb.A1[i], mb.A2[i]))))
		g.ArmB = n.Scale(float64(mb.BT[i])).Sub(n.Perp().Scale(shares.Dot(lane.Widen(mb.B1[i], mb.B2[i]))))
	}
	g.Point = s.tiling.Slots[k.A[i]].Origin.Add(lane.Widen(a.Place.X, a.Place.Y)).Add(g.ArmA)
	return g
}
