package systems_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// crowd spawns discs in rows of 50, enough for several chunks.
func (r *rig) crowd(n int) *rig {
	for i := range n {
		r.at(float64(i%50)*1.5, float64(i/50)*1.5, spatial.Circle(0.5))
	}
	return r
}

func (r *rig) before(name string, run func(*systems.Sim, float64) error) {
	r.t.Helper()
	r.must(r.sim.AddSystem(systems.System{Name: name, Run: run}))
}

func TestSystemsRunInTheirStatedOrderUntilOneFails(t *testing.T) {
	r := inSpace(t)
	var order []string
	for i, name := range []string{"c", "a", "d", "b"} {
		r.must(r.sim.AddSystem(systems.System{Name: name, Phase: systems.Phase(1 - i%2), Run: func(s *systems.Sim, _ float64) error {
			order = append(order, name+strings.Repeat("+", int(s.World().Steps())))
			return nil
		}}))
	}
	r.step(1)
	r.before("nested", func(s *systems.Sim, dt float64) error { return s.Step(dt) })
	err := r.sim.Step(dt)
	if !errors.Is(err, ecs.ErrBusy) || !strings.Contains(err.Error(), "nested") || !slices.Equal(order, []string{"a", "b", "c+", "d+", "a+", "b+"}) {
		t.Errorf("the order is %v, and the error %v", order, err)
	}
	r.must(r.sim.RemoveSystem("nested"))
	r.step(1)
}

func TestParallelLoopsDoNotDependOnTheWorkers(t *testing.T) {
	var rigs []*rig
	var sums [2]float64
	for i, workers := range []int{1, 8} {
		r := newRig(t, systems.Config{Workers: workers, Seed: 3}).crowd(3500)
		r.before("life", func(s *systems.Sim, _ float64) (err error) {
			sums[i], err = systems.Reduce(s, sums[i], func(c *systems.Task) (sum float64) {
				for k, e := range c.Entity {
					random := s.Random(e, 1)
					if sum += c.Velocity[k].Len(); random.IntN(100) == 0 {
						c.Remove(e)
						c.Spawn(ecs.Body{Position: c.Position[k], Colliders: ecs.Solid(spatial.Box(0.5, 0.5))}, nil)
					}
				}
				return sum
			}, func(a, b float64) float64 { return a + b })
			return errors.Join(err, s.Write(func(c *systems.Task) {
				for k, e := range c.Entity {
					random := s.Random(e, 0)
					c.Force[k] = spatial.V(random.Normal(), random.Normal()).Scale(50)
				}
			}))
		})
		rigs = append(rigs, r)
	}
	for range 15 {
		inStep(rigs...)
	}
	if sums[0] != sums[1] || sums[0] == 0 || rigs[0].BodyCount() != 3500 {
		t.Errorf("the sums are %v, over %d bodies", sums, rigs[0].BodyCount())
	}
}

func TestALoopOrAFieldCannotChangeTheWorld(t *testing.T) {
	r := newRig(t, systems.Config{Workers: 1}).crowd(1)
	try := func(e ecs.Entity) {
		for _, err := range []error{r.Remove(e), r.Wake(e), r.sim.Step(dt), r.sim.SetGravity(spatial.V(1, 0)), r.sim.Save(io.Discard)} {
			if !errors.Is(err, ecs.ErrBusy) {
				t.Errorf("the error is %v", err)
			}
		}
	}
	r.must(r.sim.Each(func(c *systems.Task) { try(c.Entity[0]) }))
	r.must(r.sim.SetFields(fieldFunc(func(b *systems.Bodies) { try(b.Entity[0]) })))
	r.step(1)
}

func TestRandomNumbersHaveTheirDistributions(t *testing.T) {
	const n = 40_000
	r := inSpace(t)
	var uniform, normal, square, product float64
	for i := range ecs.Entity(n) {
		a, b := r.sim.Random(i, 0), r.sim.Random(i, 1)
		x := a.Normal()
		uniform, normal, square, product = uniform+a.Float64()/n, normal+x/n, square+x*x/n, product+x*b.Normal()/n
	}
	r.near("the uniform mean", uniform, 0.5, 4/math.Sqrt(12*n))
	r.near("the normal mean", normal, 0, 4/math.Sqrt(n))
	r.near("the variance", square, 1, 4*math.Sqrt(2.0/n))
	r.near("the correlation of two streams", product, 0, 4/math.Sqrt(n))
}

func failLoudly() { panic(io.ErrNoProgress) }

func poolGoroutines() int {
	stacks := make([]byte, 1<<20)
	return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("pool.(*Pool).serve("))
}

func TestAPanicReachesTheCallerWithItsStackAndLeaksNothing(t *testing.T) {
	for name, plant := range map[string]func(*rig){
		"system": func(r *rig) { r.before("bad", func(*systems.Sim, float64) error { failLoudly(); return nil }) },
		"loop": func(r *rig) {
			r.before("bad", func(s *systems.Sim, _ float64) error { return s.Write(func(*systems.Task) { failLoudly() }) })
		},
		"field": func(r *rig) {
			r.must(r.sim.SetFields(fieldFunc(func(b *systems.Bodies) {
				if b.Time > dt/2 {
					failLoudly()
				}
			})))
		},
	} {
		t.Run(name, func(t *testing.T) {
			goroutines, r := poolGoroutines(), onEarth(t).crowd(3000)
			plant(r)
			func() {
				defer func() {
					if p, ok := recover().(*systems.PanicError); !ok || !errors.Is(p, io.ErrNoProgress) || !bytes.Contains(p.Stack, []byte("failLoudly")) {
						t.Errorf("the panic is %v", p)
					}
				}()
				r.step(1)
			}()
			_ = r.sim.RemoveSystem("bad")
			r.must(r.sim.SetFields())
			r.step(3)
			r.near("the speed after three more steps", r.Totals().Momentum.Y/r.Totals().Mass, -3*g*dt, 1e-6)
			if r.sim.Close(); poolGoroutines() > goroutines {
				t.Error("workers outlive the Sim")
			}
		})
	}
}

func TestWorldsThatShareAHostsGoroutinesRunAsTheyDoAlone(t *testing.T) {
	var host sync.WaitGroup
	hired := 0
	pool, err := systems.NewPool(2, func(loop func()) { hired++; host.Go(loop) })
	if err != nil {
		t.Fatal(err)
	}
	var alone []*rig
	var sims []*systems.Sim
	for _, bodies := range []int{1100, 0, 5, 20, 21, 40, 1100} {
		alone, sims = append(alone, busyScene(t, bodies, systems.Config{Workers: 1})), append(sims, busyScene(t, bodies, systems.Config{Pool: pool}).sim)
	}
	for range 15 {
		alone[0].must(pool.Step(sims, dt))
	}
	var callers sync.WaitGroup
	for _, sim := range sims {
		callers.Go(func() { runSeconds(sim, 0.25) })
	}
	callers.Wait()
	pool.Close()
	host.Wait()
	alone[0].must(pool.Step(sims, dt))
	for i, r := range alone {
		if r.step(31); r.Hash() != sims[i].World().Hash() {
			t.Errorf("world %d differs", i)
		}
	}
	if want := min(2, runtime.GOMAXPROCS(0)) - 1; hired != want {
		t.Errorf("the host was asked for %d goroutines, want %d", hired, want)
	}
}

func TestOneWorldThatFailsDoesNotStopTheOthers(t *testing.T) {
	pool, err := systems.NewPool(0, nil)
	a, b := inSpace(t), inSpace(t)
	a.must(err)
	defer pool.Close()
	a.sim.Close()
	if err := pool.Step([]*systems.Sim{a.sim, b.sim}, dt); !errors.Is(err, systems.ErrClosed) || b.Steps() != 1 {
		t.Errorf("the error is %v, and the other took %d steps", err, b.Steps())
	}
	for _, sims := range [][]*systems.Sim{{b.sim, nil}, {b.sim, a.sim, b.sim}} {
		if err := pool.Step(sims, dt); !errors.Is(err, ecs.ErrInvalid) || b.Steps() != 1 {
			t.Errorf("the error is %v, after %d steps", err, b.Steps())
		}
	}
}

func TestOneWorkerStartsNoGoroutine(t *testing.T) {
	goroutines := poolGoroutines()
	if newRig(t, systems.Config{Workers: 1}).crowd(3000).step(2); poolGoroutines() > goroutines {
		t.Error("a worker was started")
	}
}

func TestSystemMayStepOtherWorldsOnThePoolThatStepsIt(t *testing.T) {
	pool, _ := systems.NewPool(2, nil)
	defer pool.Close()
	outer, inner := []*rig{inSpace(t), inSpace(t)}, []*rig{onEarth(t), onEarth(t)}
	for i, r := range outer {
		inner[i].at(0, 0, spatial.Circle(1))
		r.must(r.sim.AddSystem(systems.System{Name: "nested", Run: func(_ *systems.Sim, dt float64) error {
			return pool.Step([]*systems.Sim{inner[i].sim}, dt)
		}}))
	}
	outer[0].must(pool.Step([]*systems.Sim{outer[0].sim, outer[1].sim}, 0.5))
	for _, r := range inner {
		r.near("the height of the inner world's disc", r.Totals().Center.Y, -g*0.5*0.5/2, 1e-6)
	}
}
