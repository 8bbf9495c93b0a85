package impact

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/joint"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// grow adds the lanes of a body, apart from those that an earlier body has.
func (cl *cluster) grow(n int32) {
	record := cl.bodies[n].record
	if cl.bodies[n].invMass == 0 || n < 2 && !cl.packed && cl.alone(record) {
		return
	}
	t := cl.tiling.TileOf(record)
	g := cl.graphOf(t, !cl.packed)
	cl.leaning = int(lane.Bit(n > 1))
	for at := g.heads[record-t.First]; at > 0; at = g.edges[at-1].next {
		number := g.edges[at-1].lane
		if e := &g.sources[number/kernel.Lanes]; cl.packed && e.list < batch.Walls {
			continue
		} else if len(cl.rows) >= mostRows || cl.leaning >= mostLeaning {
			cl.rough = true
			return
		} else if owner, i := &cl.tiling.Tiles[e.tile], int32(number%kernel.Lanes); e.list < pins {
			cl.growContact(n, batch.Contact{Tile: owner, List: e.list, Batch: e.batch, Lane: i})
		} else if e.list == pins {
			cl.growJoint(n, owner, joint.Ref{Lanes: &owner.Pins[e.batch], I: i, Pin: true})
		} else if e.list == lines {
			cl.growJoint(n, owner, joint.Ref{Lanes: &owner.Lines[e.batch], I: i})
		} else {
			cl.growJoint(n, owner, joint.Ref{I: e.batch})
		}
	}
}

// alone says, without the cost of a graph, that a body of the first hit has nothing else to add:
// it is a disc in free flight among elastic contacts, and no other of the tile's hits has it.
func (cl *cluster) alone(record int32) bool {
	if !cl.elastic || len(cl.hits) > fewHits || !cl.tiles[cl.home.Index].lively || cl.loaded(record) ||
		cl.members[0].contact.List != batch.Discs && cl.tiling.Slots[record].Traits&model.Round == 0 {
		return false
	}
	return !slices.Contains(cl.struck[slices.Index(cl.struck, record)+1:], record)
}

// loaded says that contacts or joints pushed a dynamic body in the last substep.
func (cl *cluster) loaded(record int32) bool {
	m := &cl.tiling.Records[record].Motion
	block, i := cl.tiling.BlockOf(record)
	return block.BaseX[i] != m.VX || block.BaseY[i] != m.VY
}

// reaches says that a lane of body n, between the records a and b, is all in tiles on which this one has the turn.
// Nothing of the other body may be read before that is known.
func (cl *cluster) reaches(owner *batch.Tile, n, a, b int32) bool {
	reach, other := cl.tiles[cl.home.Index].reach, a+b-cl.bodies[n].record
	return slices.Contains(reach, owner.Index) && (other >= cl.tiling.Ground || slices.Contains(reach, cl.tiling.TileOf(other).Index))
}

// admits says that such a lane is new to the cluster, and that there is room for it.
func (cl *cluster) admits(n, a, b int32) bool {
	other := a + b - cl.bodies[n].record
	if other >= cl.tiling.Ground {
		return true
	}
	if k := cl.find(other); k >= 0 {
		return k > n
	}
	cl.rough = cl.rough || len(cl.bodies) >= mostBodies
	return len(cl.bodies) < mostBodies
}

func (cl *cluster) growJoint(n int32, owner *batch.Tile, j joint.Ref) {
	a, b, index := cl.joints.Ends(j)
	if !cl.elastic && len(cl.held) >= mostDeadRows || !cl.reaches(owner, n, a, b) {
		cl.rough = true
		return
	}
	if !cl.admits(n, a, b) {
		return
	}
	cl.sprung = cl.sprung || cl.model.World.Joints[index].Sprung() || cl.model.World.Joints[index].Servoed()
	var room [joint.MostRows]joint.Row
	for _, r := range cl.joints.Rows(&room, j, cl.sweep, cl.worker) {
		k := cl.addSkewRow(cl.bodyOf(a), cl.bodyOf(b), r.AlongA, r.Along, r.LeverA, r.LeverB, -r.Speed)
		// What a joint is already wrong by is for the sweeps to mend.
		cl.rows[k].counted, cl.rows[k].low, cl.rows[k].high = 0, r.Low, r.High
		cl.held = append(cl.held, heldRow{j, k})
	}
}

// growContact takes in a contact that strikes at the same instant, or that bears a load or would not bounce.
// One that is elastic and idle is left out, and has its own bounce next: that is Newton's cradle.
func (cl *cluster) growContact(n int32, c batch.Contact) {
	if c == cl.members[0].contact {
		return
	}
	k, i := c.Common(), c.Lane
	if !cl.reaches(c.Tile, n, k.A[i], k.B[i]) {
		cl.rough = cl.rough || c.Load() > 0
		return
	}
	m, size, loaded, elastic := cl.narrow.ManifoldOf(c), c.Size(), c.Load() > 0, k.Restitution[i] > 0 && cl.speed > float64(cl.sweep.Pass.Threshold)
	ra, rb := cl.tiling.EndsOf(c, new(kernel.Body))
	near, bearing, strikes := touch{}, together*size, false
	if loaded {
		bearing = kernel.Slop * size
	}
	if !cl.elastic { // a dead blow goes on through the gaps that it would close in this substep
		bearing = max(bearing, cl.speed*(cl.model.H-cl.instant))
	}
	for _, p := range m.Points[:m.Count] {
		closing := approach(&ra.Motion, &rb.Motion, m.Normal, p)
		closed := float64(closing * cl.instant)
		p.Gap -= closed
		cl.late = cl.late || !loaded && min(closed, -p.Gap) > kernel.Deep*size
		strikes = strikes || !loaded && closing > float64(cl.sweep.Pass.Gentle) && p.Gap < kernel.Stale*size
		if p.Gap < bearing {
			near.Points[near.Count], near.Count = p, near.Count+1
		}
	}
	if near.Normal, near.center = m.Normal, lane.Widen(ra.Place.X, ra.Place.Y); strikes {
		if hit := cl.touchAt(c, cl.instant); hit.Count > 0 {
			near = hit
		} else {
			strikes = false
		}
	}
	if near.Count == 0 || !strikes && elastic && !loaded || !cl.admits(n, k.A[i], k.B[i]) {
		return
	}
	if a, b := cl.bodyOf(k.A[i]), cl.bodyOf(k.B[i]); strikes {
		cl.addHit(c, a, b, &near)
	} else {
		cl.addSupport(c, a, b, &near)
		cl.leaning += int(lane.Bit(c.List != batch.Walls))
	}
}
