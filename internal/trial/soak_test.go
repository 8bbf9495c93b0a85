package trial

import (
	"runtime"
	"testing"
	"time"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestSteadySpawningAndRemovalKeepMemoryAndWorkFlat(t *testing.T) {
	const population, stretches = 20, 5
	steps := 10_000
	if *long {
		steps = 1_000_000
	}
	goroutines := runtime.NumGoroutine()
	s := &scene{dice: newDice(1, 1), world: ecs.NewWorld(), length: 1, time: 1, speed: 5, half: 8, passive: true}
	s.sim = must(systems.New(s.world, systems.Config{Gravity: spatial.V(0, -10), Events: systems.AllEvents, Workers: 2}))
	for range 3 {
		must(s.world.AddMaterial(ecs.Material{Density: 1, Friction: 0.3, Restitution: 0.2}))
	}
	s.enclose()

	var heap [stretches]uint64
	var work [stretches]int
	for k := range stretches {
		start := time.Now()
		for step := range steps / stretches {
			if step%5 == 0 {
				s.turnOver(population)
			}
			try(s.sim.Step(dt))
			if lost := s.sim.Events().SetAside; len(lost) > 0 {
				t.Fatalf("step %d set aside %v", s.world.Steps(), lost)
			}
			for _, system := range s.sim.Stats().Systems {
				work[k] += system.Count
			}
		}
		runtime.GC()
		heap[k] = memory().HeapAlloc
		t.Logf("stretch %d: %d KiB, %d units of work, %v", k, heap[k]>>10, work[k], time.Since(start))
	}
	// Buffers grow to the busiest step so far, which takes some KiB. A leak of a byte a step is more.
	if last := stretches - 1; heap[last] > heap[1]+256<<10 || work[last] > work[1]*5/4 {
		t.Errorf("the heap went %v, and the work %v", heap, work)
	}
	s.sim.Close()
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		if time.Sleep(time.Millisecond); wait > 10_000 {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), goroutines)
		}
	}
}

// turnOver adds a body, now and then with a joint, and removes the oldest beyond a population.
func (s *scene) turnOver(population int) {
	e := must(s.world.Spawn(s.body(s.place())))
	if s.bodies = append(s.bodies, e); s.oneIn(8) {
		s.join(e, e)
	}
	if len(s.bodies) > population {
		try(s.world.Remove(s.bodies[0]))
		s.bodies = s.bodies[1:]
	}
}
