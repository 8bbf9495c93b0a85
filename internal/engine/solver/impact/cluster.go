package impact

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/joint"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

const (
	// A cluster stops growing at these, or at a body that leans on this many others, as in a packing.
	// What lies beyond feels the blow through the sweeps.
	mostBodies, mostLeaning = 32, 3
	mostDeadRows            = 9   // of joints, in a dead impact: the sweeps do as well for a figure of many limbs
	fewHits                 = 128 // that are quicker to look through than a graph is to make
	buriedIn                = 4   // lanes: a body of a packing that has so many brings only its walls and joints
	mostRows                = 256
	// leap is the farthest, as a part of its size, that a body is set back along its new path: see commit.
	leap = 0.12
)

// A cluster is the impact that one worker is resolving.
type cluster struct {
	*Solver
	scratch *model.Scratch
	home    *batch.Tile // that has the turn
	sweep   *batch.Sweep

	packed bool            // it leaves dead impacts to the sweep
	hits   []batch.Contact // of the tile, in this substep
	struck []int32         // their records

	instant float64 // of the impact, into the substep
	speed   float64 // of the approach that set it off
	crowded bool    // it is in a packing, and a body bears a load: the cluster ends at the two bodies' neighbours
	elastic bool    // that one bounces
	leaning int     // how many dynamic bodies the one that is being grown leans on
	late    bool    // one of its bodies has another impact first, so it must wait for the next substep
	system
	members []member
	held    []heldRow
	_       [64]byte
}

// A member is a contact of a cluster.
type member struct {
	contact     batch.Contact
	touch       touch
	first, rub  int32   // its first normal row, and its row of friction or -1
	speed       float64 // of approach; zero if it only bears the blow
	restitution float64
}

// A heldRow is a row that stands for a joint's.
type heldRow struct {
	lanes     *kernel.JointBatch
	lane, row int32
}

// resolve makes the bounce of a contact, if it has one in this substep.
func (cl *cluster) resolve(c batch.Contact) {
	k := c.Common()
	if cl.packed && k.Restitution[c.Lane] == 0 {
		return
	}
	var hit touch
	cl.crowded = cl.packed && c.List != batch.Walls && (cl.loaded(k.A[c.Lane]) || cl.loaded(k.B[c.Lane]))
	t, ok := cl.firstTouch(c, &hit)
	if !ok {
		return
	}
	cl.reset()
	cl.members, cl.held, cl.instant, cl.late = cl.members[:0], cl.held[:0], t, false
	if !cl.addHit(c, cl.bodyOf(k.A[c.Lane]), cl.bodyOf(k.B[c.Lane]), &hit) {
		return
	}
	if cl.speed, cl.elastic = cl.members[0].speed, cl.members[0].restitution > 0; cl.packed && !cl.elastic {
		return
	}
	for n := int32(0); int(n) < len(cl.bodies) && !cl.rough; n++ {
		if cl.rough = cl.crowded && n > 1; !cl.rough {
			cl.grow(n)
		}
	}
	// A part of a cluster is good for a bounce, but would stop nothing that the sweeps do not.
	if !cl.late && (cl.elastic || !cl.rough) && cl.rebound() {
		cl.rub()
		cl.commit()
	}
}

// bodyOf returns a record's place in the cluster, and adds it if need be.
func (cl *cluster) bodyOf(record int32) int32 {
	if n := cl.find(record); n >= 0 {
		return n
	}
	r := &cl.tiling.Records[record]
	b := push(&cl.bodies)
	b.record, b.velocity, b.spin = record, lane.Widen(r.Motion.VX, r.Motion.VY), float64(r.Motion.Spin)
	b.invMass, b.invInertia = float64(r.Motion.InvMass), float64(r.Place.InvInertia)
	if record < cl.tiling.Ground {
		// The record also holds the last substep's impulses, repeated as a guess that the sweep may
		// yet take back. A bounce off that guess would be energy from nowhere.
		block, i := cl.tiling.BlockOf(record)
		cl.late = cl.late || block.Delayed>>i&1 != 0
		b.velocity, b.spin = lane.Widen(block.BaseX[i], block.BaseY[i]), float64(block.BaseSpin[i])
		// That is the velocity halfway through the substep, and bouncing it would gain or lose energy under
		// gravity. A body that is held up has not fallen at all.
		ahead := -float64(cl.sweep.Pass.Kick)
		if block.BaseX[i] == r.Motion.VX && block.BaseY[i] == r.Motion.VY {
			ahead = cl.instant - float64(cl.model.H/2)
		}
		b.velocity = b.velocity.Add(lane.Widen(block.Forces.AccelX[i], block.Forces.AccelY[i]).Scale(ahead))
	}
	return int32(len(cl.bodies) - 1)
}

// grow adds the lanes of a body, apart from those that an earlier body has.
func (cl *cluster) grow(n int32) {
	record := cl.bodies[n].record
	if cl.bodies[n].invMass == 0 || n < 2 && cl.alone(record) {
		return
	}
	t := cl.tiling.TileOf(record)
	g := cl.graphOf(t)
	cl.leaning = int(lane.Bit(n > 1))
	own := g.bodies[record-t.First]
	buried := cl.crowded && own.lanes >= buriedIn
	if cl.rough = cl.rough || buried && n > 0; buried && !own.held {
		return
	}
	for at := own.head; at > 0; at = g.edges[at-1].next {
		if e := &g.edges[at-1]; buried && e.list < batch.Walls {
			continue
		} else if len(cl.rows) >= mostRows || cl.leaning >= mostLeaning {
			cl.rough = true
			return
		} else if owner, i := &cl.tiling.Tiles[e.tile], int32(e.lane); e.list < pins {
			cl.growContact(n, batch.Contact{Tile: owner, List: e.list, Batch: e.batch, Lane: i})
		} else if e.list == pins {
			cl.growJoint(n, owner, &owner.Pins[e.batch], i, true)
		} else {
			cl.growJoint(n, owner, &owner.Lines[e.batch], i, false)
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

func (cl *cluster) growJoint(n int32, owner *batch.Tile, lanes *kernel.JointBatch, i int32, pin bool) {
	if !cl.elastic && len(cl.held) >= mostDeadRows || !cl.reaches(owner, n, lanes.A[i], lanes.B[i]) {
		cl.rough = true
		return
	}
	if !cl.admits(n, lanes.A[i], lanes.B[i]) {
		return
	}
	var room [joint.MostRows]joint.Row
	for _, r := range cl.joints.Rows(room[:0], lanes, i, pin) {
		k := cl.addRow(cl.bodyOf(lanes.A[i]), cl.bodyOf(lanes.B[i]), r.Along, r.LeverA, r.LeverB, -r.Speed)
		// What a joint is already wrong by is for the sweeps to mend.
		cl.rows[k].counted, cl.rows[k].low, cl.rows[k].high = 0, r.Low, r.High
		cl.held = append(cl.held, heldRow{lanes, i, k})
	}
}

// growContact takes in a contact that strikes at the same instant, or that bears a load or would not bounce.
// One that is elastic and idle is left out, and has its own bounce next: that is Newton's cradle.
func (cl *cluster) growContact(n int32, c batch.Contact) {
	if c == cl.members[0].contact || cl.crowded && c.List != batch.Walls && c.Load() == 0 {
		return
	}
	k, i := c.Common(), c.Lane
	if !cl.reaches(c.Tile, n, k.A[i], k.B[i]) {
		cl.rough = cl.rough || c.Load() > 0
		return
	}
	m, size, loaded, elastic := cl.narrow.ManifoldOf(c), c.Size(), c.Load() > 0, k.Restitution[i] > 0 && cl.speed > float64(cl.sweep.Pass.Threshold)
	ra, rb := &cl.tiling.Records[k.A[i]].Motion, &cl.tiling.Records[k.B[i]].Motion
	place := &cl.tiling.Records[k.A[i]].Place
	near, bearing, strikes := touch{}, together*size, false
	if loaded {
		bearing = kernel.Slop * size
	}
	if !cl.elastic { // a dead blow goes on through the gaps that it would close in this substep
		bearing = max(bearing, cl.speed*(cl.model.H-cl.instant))
	}
	for _, p := range m.Points[:m.Count] {
		closing := approach(ra, rb, m.Normal, p)
		closed := float64(closing * cl.instant)
		p.Gap -= closed
		cl.late = cl.late || !loaded && min(closed, -p.Gap) > kernel.Deep*size
		strikes = strikes || !loaded && closing > float64(cl.sweep.Pass.Gentle) && p.Gap < kernel.Stale*size
		if p.Gap < bearing {
			near.Points[near.Count], near.Count = p, near.Count+1
		}
	}
	if near.Normal, near.center = m.Normal, lane.Widen(place.X, place.Y); strikes {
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

func (cl *cluster) addPoints(c batch.Contact, a, b int32, hit *touch) *member {
	m := push(&cl.members)
	m.contact, m.touch, m.first, m.rub = c, *hit, int32(len(cl.rows)), -1
	for k := range hit.Count {
		p := &hit.Points[k]
		cl.addRow(a, b, hit.Normal, p.ArmA.Cross(hit.Normal), p.ArmB.Cross(hit.Normal), 0)
	}
	return m
}

// addHit reports whether the contact closes fast enough for an impact, and adds it if so.
func (cl *cluster) addHit(c batch.Contact, a, b int32, hit *touch) bool {
	m := cl.addPoints(c, a, b, hit)
	for k := int(m.first); k < len(cl.rows); k++ {
		m.speed = max(m.speed, -cl.rows[k].speed)
	}
	if m.speed > float64(cl.sweep.Pass.Threshold) {
		m.restitution = float64(c.Common().Restitution[c.Lane])
	}
	if !(m.speed > float64(cl.sweep.Pass.Gentle)) || cl.bodies[a].invMass+cl.bodies[b].invMass == 0 {
		cl.rows, cl.members = cl.rows[:m.first], cl.members[:len(cl.members)-1]
		return false
	}
	return true
}

// addSupport adds a contact that only bears the blow. Its own approach is for the sweeps to stop.
func (cl *cluster) addSupport(c batch.Contact, a, b int32, near *touch) {
	m := cl.addPoints(c, a, b, near)
	for k := range cl.rows[m.first:] {
		r := &cl.rows[int(m.first)+k]
		r.counted = max(r.speed, 0)
	}
	if cl.addFriction(m); m.rub >= 0 {
		if r := &cl.rows[m.rub]; math.Abs(r.speed) < 0.1*cl.speed {
			r.counted, r.first, r.points = 0, m.first, int32(near.Count)
		} else { // it slides already
			cl.rows, m.rub = cl.rows[:m.rub], -1
		}
	}
}

// addFriction gives a member a row across its normal, if it has friction. The caller bounds it.
func (cl *cluster) addFriction(m *member) {
	c, p, across := m.contact, &m.touch.Points[0], m.touch.Normal.Perp()
	friction, slide := float64(c.Common().Friction[c.Lane]), 0.0
	if friction == 0 {
		return
	}
	if c.List != batch.Discs {
		slide = float64(c.Manifold().Slide[c.Lane])
	}
	m.rub = cl.addRow(cl.rows[m.first].a, cl.rows[m.first].b, across, p.ArmA.Cross(across), p.ArmB.Cross(across), slide)
	cl.rows[m.rub].friction = friction
}
