package systems

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Phase is when in a step a system runs. Work inside the substeps is a [Field].
type Phase uint8

// The phases of a step.
const (
	BeforePhysics Phase = iota // sees the events of the step before
	AfterPhysics
)

// A System is a user's code that runs in each step, on the goroutine that called [Sim.Step].
// It may change the world, make queries, and use [Sim.Each] and [Sim.Write] to work in parallel.
//
// A clone runs the same systems, so reach the world through the sim that Run is given.
// Keep what must be saved or rolled back in components, and not in variables.
type System struct {
	Name  string // unique; it names the system in errors and in [Stats]
	Phase Phase
	Run   func(sim *Sim, dt float64) error
}

// AddSystem adds a system, to run after those of its phase that were added before.
func (s *Sim) AddSystem(system System) error {
	var check store.Check
	check.That(system.Name != "", "it has no name")
	check.That(system.Run != nil, "it has no Run")
	check.That(system.Phase <= AfterPhysics, "its phase is unknown")
	check.That(s.findSystem(system.Name) < 0, "the name is taken")
	if err := cmp.Or(s.idle(), check.Err); err != nil {
		return fmt.Errorf("add system %q: %w", system.Name, err)
	}
	s.systems = append(s.systems, system)
	return nil
}

// RemoveSystem removes the system of that name.
func (s *Sim) RemoveSystem(name string) error {
	var check store.Check
	at := s.findSystem(name)
	check.That(at >= 0, "there is none")
	if err := cmp.Or(s.idle(), check.Err); err != nil {
		return fmt.Errorf("remove system %q: %w", name, err)
	}
	s.systems = slices.Delete(s.systems, at, at+1)
	return nil
}

func (s *Sim) findSystem(name string) int {
	return slices.IndexFunc(s.systems, func(system System) bool { return system.Name == name })
}

func (s *Sim) runSystems(phase Phase) error {
	for _, system := range s.systems {
		if system.Phase != phase {
			continue
		}
		start := time.Now()
		if err := system.Run(s, s.dt); err != nil {
			return fmt.Errorf("system %q: %w", system.Name, err)
		}
		s.stats.add(system.Name, start, 0)
	}
	return nil
}

// A PanicError is what a call panics with when a user's system, field or loop panics
// inside it, on whichever goroutine. The Sim can still be used, or closed.
type PanicError struct {
	Value any    // as given to panic
	Stack []byte // of the goroutine that panicked
}

func (p *PanicError) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Unwrap returns the panic's value, if that is an error.
func (p *PanicError) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// repanic goes on with a recovered panic, if there was one, as a PanicError.
func repanic(value any) {
	if p, ok := value.(*pool.Panic); ok {
		if value = p.Value; !isPanicError(value) {
			value = (*PanicError)(p)
		}
	}
	if value != nil && !isPanicError(value) {
		value = &PanicError{value, debug.Stack()}
	}
	if value != nil {
		panic(value)
	}
}

func isPanicError(value any) bool {
	_, ok := value.(*PanicError)
	return ok
}
