package systems

import (
	"unsafe"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/gravity"
	"github.com/scree2d/scree/internal/engine/solver"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Field is a force that depends on where bodies are or how they move.
// [Gravitation], [Attractor] and [Air] are built in.
type Field interface {
	// Accelerate adds to the accelerations of some dynamic bodies. It is called for every substep,
	// on many goroutines at once, and must not use the Sim or change the world.
	// It may read components, with [ecs.Component.Get].
	Accelerate(b *Bodies)
}

// A Conservative field has potential energy, which [Sim.PotentialEnergy] counts.
type Conservative interface {
	Field
	// Potential returns the energy of some dynamic bodies, in joules.
	Potential(b *Bodies) float64
}

// Bodies are columns of equal length, as they are in one substep. They last until the call returns.
type Bodies struct {
	Entity          []ecs.Entity
	Position        []spatial.Vec // m, of the centre of mass
	Velocity        []spatial.Vec // m/s, before the acceleration acts
	AngularVelocity []float64     // rad/s
	Mass            []float64     // kg

	// Only these two are written.
	Acceleration        []spatial.Vec // m/s²
	AngularAcceleration []float64     // rad/s²

	Time   float64    // s, on the world's clock
	Dt     float64    // s, for which the acceleration will act
	Period ecs.Period // the world's
}

// A builtIn field has settings that are checked, and saved in snapshots.
type builtIn interface {
	check(c *store.Check)
	settings() (kind string, values []float64)
}

// builtInOf sees through a pointer, but not through a user's type that embeds a built-in field.
func builtInOf(f Field) builtIn {
	switch f := f.(type) {
	case Gravitation, Attractor, Air:
		b, _ := f.(builtIn)
		return b
	case *Gravitation:
		return pointee(f)
	case *Attractor:
		return pointee(f)
	case *Air:
		return pointee(f)
	}
	return nil
}

func pointee[T builtIn](f *T) builtIn {
	if f == nil {
		return nil
	}
	return *f
}

func checkField(c *store.Check, f Field) {
	c.That(f != nil && f != Field((*Gravitation)(nil)) && f != Field((*Attractor)(nil)) && f != Field((*Air)(nil)), "a field is nil")
	if b := builtInOf(f); b != nil {
		b.check(c)
	}
}

const fieldChunk = 1024

type fieldRunner struct {
	flight  *solver.Flight
	views   []Bodies // by worker
	run     func(i, worker int)
	gravity gravity.Solver
}

func (s *Sim) view(f *solver.Flight, from, to int) Bodies {
	return Bodies{
		publicEntities(f.Entity[from:to:to]), f.Position[from:to:to], f.Velocity[from:to:to], f.Spin[from:to:to], f.Mass[from:to:to],
		f.Accel[from:to:to], f.SpinAccel[from:to:to], f.Time, f.Kick, s.public.Period(),
	}
}

func (s *Sim) applyFields(f *solver.Flight) {
	r := &s.fields
	if r.run == nil {
		r.views = make([]Bodies, s.pool.Workers())
		r.run = func(k, worker int) {
			for _, field := range s.config.Fields {
				if _, mutual := mutualOf(field); !mutual {
					r.views[worker] = s.view(r.flight, k*fieldChunk, min((k+1)*fieldChunk, r.flight.Free))
					field.Accelerate(&r.views[worker])
				}
			}
		}
	}
	for _, field := range s.config.Fields {
		if g, mutual := mutualOf(field); mutual {
			r.gravity.Accelerate(s.pool, f.Position, f.Mass, g.G, g.Softening, f.Accel)
		}
	}
	r.flight, s.world.Frozen = f, true
	defer func() { s.world.Frozen = false }()
	s.pool.Run((f.Free+fieldChunk-1)/fieldChunk, r.run)
}

// mutualOf finds the one field that needs all bodies at once.
func mutualOf(f Field) (Gravitation, bool) {
	if g, ok := f.(*Gravitation); ok {
		return *g, true
	}
	g, ok := f.(Gravitation)
	return g, ok
}

// PotentialEnergy returns, in joules, that of gravity (zero at the origin, with positions unwrapped),
// of the [Conservative] fields and of all springs. [ecs.World.Totals] has the kinetic energy.
func (s *Sim) PotentialEnergy() float64 {
	w, energy := s.world, s.public.SpringEnergy()
	for row, state := range w.State[:w.Bodies] {
		if weight := w.Mass[row]; state.Flags.Free() {
			if d := w.Detail[row]; d != nil {
				weight *= d.GravityScale
			}
			energy -= float64(weight * s.config.Gravity.Dot(w.Unwrapped(row).Add(w.Arm(row))))
		}
	}
	if len(s.config.Fields) == 0 {
		return energy
	}
	var f solver.Flight
	f.Gather(w)
	for _, field := range s.config.Fields {
		if g, mutual := mutualOf(field); mutual {
			energy += new(gravity.Solver).Potential(s.pool, f.Position, f.Mass, g.G, g.Softening)
		} else if c, ok := field.(Conservative); ok {
			view := s.view(&f, 0, f.Free)
			energy += c.Potential(&view)
		}
	}
	return energy
}

func publicEntities(entities []store.Entity) []ecs.Entity {
	return unsafe.Slice((*ecs.Entity)(unsafe.SliceData(entities)), len(entities))
}
