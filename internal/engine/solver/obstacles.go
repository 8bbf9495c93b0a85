package solver

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// The scenery is all that contacts cannot move. It may be any size, so it is kept in trees
// and not in the grid: one for static shapes, which lasts, and one for kinematic ones.
type scenery struct {
	obstacles      []obstacle // the static ones first
	statics        int
	drivers        []driver
	fixed, moving  bvh.Tree
	boxes          []spatial.Rect
	version        uint64       // one more than the world's Scenery, when fixed was built
	ground         int32        // the record that all static shapes share
	ghostCount     atomic.Int32 // all records, that is
	periodic       bool
	room           float64 // see quarter
	afresh, driven bool
}

// An obstacle is one solid part of a static or kinematic body.
type obstacle struct {
	entity store.Entity
	part   *store.Part
	index  int32       // of the part in its body
	driver int32       // or -1
	pose   convex.Pose // of the body, at the last search
	abuts  bool        // another obstacle may hide some of its outline
}

// A driver is a kinematic body.
type driver struct {
	entity   store.Entity
	row      int32
	reach    float64 // from its centre of mass to its farthest point
	margin   float64 // how far any point may move before the next search
	velocity vec     // in this step
	spin     float64
	record   kernel.Body // when the step begins
	facing   kernel.Facing
}

// enrolObstacles goes by entity, since the order of rows changes while the static tree lasts.
func (s *Solver) enrolObstacles() {
	w := s.world
	if s.version != w.Scenery+1 {
		s.version, s.obstacles = w.Scenery+1, s.obstacles[:0]
		s.enrolKind(store.Static)
		s.statics = len(s.obstacles)
		s.plant(&s.fixed, s.obstacles)
	}
	s.obstacles, s.drivers = s.obstacles[:s.statics], s.drivers[:0]
	s.enrolKind(store.Kinematic)
}

func (s *Solver) enrolKind(kind store.Flags) {
	w := s.world
	for _, slot := range w.Slots {
		row := int(slot.Row)
		if row < 0 || row >= w.Bodies || w.State[row].Flags&(kind|store.Disabled) != kind {
			continue
		}
		o, reach := obstacle{entity: w.Entity[row], driver: -1, pose: w.Pose(row)}, 0.0
		if kind == store.Kinematic {
			o.driver = int32(len(s.drivers))
		}
		parts := s.partsOf(row)
		for i := range parts {
			if o.part, o.index = &parts[i], int32(i); !o.part.Sensor {
				s.obstacles = append(s.obstacles, o)
				reach = max(reach, o.part.Center.Sub(w.Center(row)).Len()+o.part.Reach)
			}
		}
		if kind == store.Kinematic {
			s.drivers = append(s.drivers, driver{entity: o.entity, row: int32(row), reach: reach})
		}
	}
}

func (s *Solver) partsOf(row int) []store.Part {
	if d := s.world.Detail[row]; d != nil {
		return d.Parts
	}
	disc := []store.Part{{Hull: s.workers[0].discs[0].Hull}}
	makeDisc(&disc[0], s.world.Radius[row], s.world.State[row].Material)
	return disc
}

func (s *Solver) marginOf(o *obstacle) float64 {
	if o.driver < 0 {
		return 0
	}
	return s.drivers[o.driver].margin
}

func (s *Solver) plant(tree *bvh.Tree, obstacles []obstacle) {
	s.boxes = s.boxes[:0]
	for i := range obstacles {
		o := &obstacles[i]
		s.boxes = append(s.boxes, o.part.Hull.Bounds(o.pose).Grow(s.marginOf(o)))
	}
	tree.Build(s.boxes)
	for i, box := range s.boxes {
		alone := tree.Each(box.Grow(float64(1e-3*obstacles[i].part.Reach)), func(k int32) bool { return int(k) == i })
		obstacles[i].abuts = !alone || s.periodic
	}
}

// driverOf finds a kinematic body among the drivers, which are in the order of entity indexes.
func (s *Solver) driverOf(e store.Entity) int32 {
	low, high := 0, len(s.drivers)-1
	for low < high {
		if mid := (low + high) / 2; uint32(s.drivers[mid].entity) < uint32(e) {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return int32(low)
}

func (s *Solver) driverAnchor(k int32) *anchor { return &s.anchors[len(s.members)+int(k)] }

// steer works out how each driver moves in this step.
func (s *Solver) steer() {
	w := s.world
	for k := range s.drivers {
		d := &s.drivers[k]
		d.velocity, d.spin = w.Velocity[d.row], w.AngularVelocity[d.row]
	}
	for _, m := range w.Moves {
		if row := w.Row(m.Entity); row >= 0 && w.State[row].Flags&(store.Kinematic|store.Disabled) == store.Kinematic {
			way := w.Period.Nearest(m.Position.Sub(w.Position[row])).Add(w.Center(row).Rotate(m.Angle).Sub(w.Arm(row)))
			d := &s.drivers[s.driverOf(m.Entity)]
			d.velocity, d.spin = way.Scale(1/s.dt), (m.Angle-w.Angle[row])/s.dt
		}
	}
}

// placeDrivers indexes the kinematic shapes, with room for some steps of their motion.
func (s *Solver) placeDrivers() {
	w := s.world
	if s.afresh {
		s.steer()
	}
	for k := range s.drivers {
		d, a := &s.drivers[k], s.driverAnchor(int32(k))
		if s.afresh {
			*a = newAnchor(s.centerOf(d.row, quirky), d.velocity, d.spin, shortest(w.Angle[d.row]))
		}
		d.margin = float64(skin*s.typical) + float64(1e-6*d.reach) +
			d.sweep(widen(a.vx, a.vy).Len()*marginSteps*s.horizon, float64(a.spin)*marginSteps*s.horizon)
	}
	for i := s.statics; i < len(s.obstacles); i++ {
		o := &s.obstacles[i]
		a := s.driverAnchor(o.driver)
		o.pose = poseAbout(a.origin, convex.Turn(float64(a.angle)), w.Center(int(s.drivers[o.driver].row)))
	}
	s.plant(&s.moving, s.obstacles[s.statics:])
}

// poseAbout returns the frame of a body whose centre of mass, local in that frame, is at center.
func poseAbout(center vec, r convex.Rotation, local vec) convex.Pose {
	return convex.Pose{Position: center.Sub(r.Apply(local)), Rotation: r}
}

// sweep is the farthest that a point of the driver moves when its centre does, and it turns.
func (d *driver) sweep(distance, angle float64) float64 {
	return float64(distance) + float64(d.reach*min(math.Abs(angle), 2))
}

// loadDrivers writes the drivers' records, and reports whether all stay within their margins.
func (s *Solver) loadDrivers() (within bool) {
	w := s.world
	s.steer()
	within, s.driven = true, false
	for k := range s.drivers {
		d, a := &s.drivers[k], s.driverAnchor(int32(k))
		moved, turned := s.centerOf(d.row, quirky).Sub(a.origin), shortest(w.Angle[d.row]-float64(a.angle))
		within = within && d.sweep(moved.Len()+float64(d.velocity.Len()*s.dt), math.Abs(turned)+math.Abs(float64(d.spin*s.dt))) <= d.margin
		s.driven = s.driven || d.moves()
		body := kernel.Body{Motion: kernel.Motion{Spin: float32(d.spin)}}
		body.Motion.VX, body.Motion.VY = narrow(d.velocity)
		body.Place.X, body.Place.Y = narrow(moved)
		d.record, d.facing = body, facingOf(w.Angle[d.row])
	}
	return within
}

func (d *driver) moves() bool { return d.velocity != vec{} || d.spin != 0 }

func facingOf(angle float64) kernel.Facing {
	sin, cos := detmath.Sincos32(angle)
	return kernel.Facing{Cos: cos, Sin: sin}
}

// A ghost is a tile's own record of a driver, since tiles do not keep in step.
type ghost struct{ driver, record int32 }

// recordOf returns the record that moves a driver in a tile, or the ground for none.
// Which record it is varies from run to run, and changes no result.
func (s *Solver) recordOf(t *tile, driver int32) int32 {
	if driver < 0 {
		return s.ground
	}
	at, found := slices.BinarySearchFunc(t.ghosts, driver, func(g ghost, driver int32) int { return int(g.driver - driver) })
	if !found {
		t.ghosts = slices.Insert(t.ghosts, at, ghost{driver, s.ghostCount.Add(1) - 1})
	}
	return t.ghosts[at].record
}

// placeGhosts puts a tile's ghosts where their drivers are after some substeps.
func (s *Solver) placeGhosts(t *tile, substeps int) {
	elapsed := float32(float64(substeps) * s.h)
	for _, g := range t.ghosts {
		d := &s.drivers[g.driver]
		b := d.record
		b.Place.X += float32(elapsed * b.Motion.VX)
		b.Place.Y += float32(elapsed * b.Motion.VY)
		b.Place.Turn = elapsed * b.Motion.Spin
		s.bodies[g.record], s.facings[g.record] = b, d.facing
	}
}

// storeDrivers moves the kinematic bodies. One that was sent to a pose stops exactly there.
func (s *Solver) storeDrivers() {
	w := s.world
	for k := range s.drivers {
		if d := &s.drivers[k]; d.moves() && !s.move(d.row, quirky, d.velocity.Scale(s.dt), d.spin*s.dt, d.velocity, d.spin) {
			s.Lost = append(s.Lost, d.entity)
			w.SetAside(int(d.row))
		}
	}
	for _, m := range w.Moves {
		if row := w.Row(m.Entity); row >= 0 && w.State[row].Flags&(store.Kinematic|store.Disabled) == store.Kinematic {
			at, _ := w.Period.Wrap(m.Position, [2]int32{})
			crossed := s.imageOf(w.Position[row].Sub(at))
			w.Position[row], w.Angle[row], w.Velocity[row], w.AngularVelocity[row] = at, m.Angle, vec{}, 0
			w.Wraps[row] = [2]int32{w.Wraps[row][0] + crossed[0], w.Wraps[row][1] + crossed[1]}
		}
	}
	w.Moves = w.Moves[:0]
}

// originOf returns where the Place of an obstacle's record counts from.
func (s *Solver) originOf(o *obstacle) vec {
	if o.driver < 0 {
		return o.pose.Apply(o.part.Center)
	}
	return s.driverAnchor(o.driver).origin
}
