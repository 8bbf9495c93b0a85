package systems

import (
	"sync"

	"github.com/scree2d/scree/internal/engine/gravity"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A whole is all of a world's masses at one instant, for [Gravitation], which is lent only some of them at a time.
type whole struct {
	sim         *Sim
	flight      *solver.Flight
	at          float64 // s into the step
	hasSleepers bool    // the flight has

	mutex    sync.Mutex
	position []spatial.Vec // the flight's, and then the other bodies'
	mass     []float64
	pulls    []pull // that have been asked for
	solver   gravity.Solver
}

// A pull is the accelerations for a G of 1.
type pull struct {
	softening float64
	accel     []spatial.Vec
}

func (h *whole) begin(s *Sim, f *solver.Flight, at float64) {
	h.sim, h.flight, h.at, h.pulls = s, f, at, h.pulls[:0]
}

// lent says that the positions and masses are still the very ones that a Sim lent.
func (b *Bodies) lent() bool {
	if b.whole == nil || len(b.Position) == 0 || len(b.Mass) != len(b.Position) {
		return false
	}
	f := b.whole.flight
	return b.from < len(f.Position) && &b.Position[0] == &f.Position[b.from] && &b.Mass[0] == &f.Mass[b.from]
}

func (h *whole) gather() {
	w := h.sim.world
	h.position, h.mass = append(h.position[:0], h.flight.Position...), append(h.mass[:0], h.flight.Mass...)
	for _, rows := range [...]*store.Set{&w.Statics, &w.Kinematics, &w.Sleepers} {
		if rows == &w.Sleepers && h.hasSleepers {
			continue
		}
		for row := range rows.Rows {
			center := w.Position[row].Add(w.Arm(row))
			if rows == &w.Kinematics && h.at > 0 {
				center = center.Add(h.sim.solver.WayOf(w.Entity[row], h.at))
			}
			h.position, h.mass = append(h.position, center), append(h.mass, w.Mass[row])
		}
	}
}

// pull works out the accelerations once for each softening, whichever goroutine asks first.
func (h *whole) pull(softening float64) []spatial.Vec {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, p := range h.pulls {
		if p.softening == softening {
			return p.accel
		}
	}
	h.gather()
	h.pulls = grid.Resize(h.pulls, len(h.pulls)+1)
	p := &h.pulls[len(h.pulls)-1]
	p.softening, p.accel = softening, grid.Resize(p.accel, len(h.position))
	clear(p.accel)
	h.solver.Accelerate(h.sim.pool, h.position, h.mass, 1, softening, p.accel)
	return p.accel
}

func (h *whole) potential(g Gravitation) float64 {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.gather()
	return h.solver.Potential(h.sim.pool, h.position, h.mass, g.G, g.Softening)
}
