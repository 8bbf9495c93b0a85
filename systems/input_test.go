package systems_test

import (
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	r := onEarth(t)
	r.floor()
	body, stale := r.at(0, 1, spatial.Circle(0.5)), r.at(3, 1, spatial.Circle(0.5))
	r.step(5)
	r.must(r.Remove(stale))
	hash, disc := r.Hash(), ecs.Solid(spatial.Circle(1))
	spawn := func(b ecs.Body) error { _, err := r.Spawn(b); return err }
	refused := func(cause error, errs ...error) {
		t.Helper()
		for i, err := range errs {
			if !errors.Is(err, cause) {
				t.Errorf("call %d gave %v, want %v", i, err, cause)
			}
		}
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		v := spatial.V(0, bad)
		refused(ecs.ErrInvalid, r.sim.Step(bad), r.sim.SetGravity(v), r.SetVelocity(body, v), r.Teleport(body, v, 0), r.ApplyForce(body, v),
			spawn(ecs.Body{Position: v, Colliders: disc}), spawn(ecs.Body{Mass: bad, Colliders: disc}), spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(bad))}))
	}
	refused(ecs.ErrInvalid, r.sim.Step(-dt), r.sim.Step(systems.MinStep/2), r.sim.Step(2*systems.MaxStep), spawn(ecs.Body{}),
		spawn(ecs.Body{Mass: -1, Colliders: disc}), spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(0))}), spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(-1))}))
	refused(ecs.ErrStale, r.Remove(body, stale), r.SetVelocity(stale, spatial.Vec{}), r.Wake(0))
	r.Each(func(ecs.Chunk) { refused(ecs.ErrBusy, r.sim.Step(dt)) })
	r.must(r.sim.Step(0))
	r.sim.Close()
	refused(systems.ErrClosed, r.sim.Step(dt))
	if r.Hash() != hash || r.Steps() != 5 {
		t.Error("the world changed")
	}
}

func TestBadConfigIsRefused(t *testing.T) {
	for _, c := range []systems.Config{
		{Gravity: spatial.V(math.NaN(), 0)}, {Substeps: -1}, {Substeps: systems.MaxSubsteps + 1},
		{Workers: -1}, {Kernel: "abacus"}, {RestitutionThreshold: ecs.Some(-1.0)},
	} {
		if _, err := systems.New(ecs.NewWorld(), c); !errors.Is(err, ecs.ErrInvalid) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if _, err := systems.New(nil, systems.Config{}); !errors.Is(err, ecs.ErrInvalid) {
		t.Errorf("a nil world gave %v", err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestNilArgumentsAndZeroValuesAreRefused(t *testing.T) {
	r, air := onEarth(t), &systems.Air{}
	e := r.at(0, 0, spatial.Circle(1))
	hosts, err := ecs.Register[int](r.World, "host")
	r.must(err)
	bridge, err := ecs.NewBridge(r.World, hosts)
	r.must(err)
	r.must(r.sim.SetFields(air))
	hash := r.Hash()
	errs := []error{
		r.Write(nil), r.Restore(nil), errOf(ecs.Register[int](nil, "a")), hosts.Set(nil, e, 1),
		errOf(ecs.NewBridge(nil, hosts)), bridge.Prune(nil), bridge.ApplyForces(nil),
		r.sim.Each(nil), r.sim.Write(nil), errOf(systems.Reduce(r.sim, 0, nil, nil)),
		r.sim.Save(nil), r.sim.Load(nil), r.sim.Restore(nil), r.sim.Restore(&systems.Sim{}),
		errOf(systems.New(&ecs.World{}, systems.Config{})), errOf(systems.New(ecs.NewWorld(), systems.Config{Pool: &systems.Pool{}})),
		new(systems.Sim).Step(dt), errOf(new(systems.Sim).CastRay(systems.Ray{}, systems.QueryFilter{})),
		new(systems.Pool).Step([]*systems.Sim{r.sim}, dt), errOf(new(systems.Clock).Advance(dt)),
		errOf(r.sim.StressIn(spatial.Rect{Max: spatial.V(1e-200, 1e-200)})),
	}
	air.Drag = math.NaN()
	for i, err := range append(errs, r.sim.Save(io.Discard)) {
		if !errors.Is(err, ecs.ErrInvalid) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if r.Hash() != hash || r.Steps() != 0 {
		t.Error("the world changed")
	}
}

func TestQueryIsRefusedWhileTasksWrite(t *testing.T) {
	r, all := inSpace(t), systems.QueryFilter{}
	r.at(0, 0, spatial.Circle(1))
	ask := func(want error) func(*systems.Task) {
		return func(*systems.Task) {
			for i, err := range []error{
				errOf(r.sim.OverlapPoint(nil, spatial.Vec{}, all)), errOf(r.sim.OverlapRect(nil, spatial.Rect{}, all)),
				errOf(r.sim.CastRay(systems.Ray{}, all)), errOf(r.sim.CastShape(spatial.Circle(1), 0, systems.Ray{}, all)),
			} {
				if !errors.Is(err, want) {
					t.Errorf("query %d gave %v, want %v", i, err, want)
				}
			}
		}
	}
	r.must(r.sim.Write(ask(ecs.ErrBusy)))
	r.must(r.sim.Each(ask(nil)))
}

func TestEmptyWorldKeepsTime(t *testing.T) {
	r := onEarth(t)
	r.run(1)
	stack := append(r.column(0, 2), r.floor())
	r.run(2)
	r.must(r.Remove(stack...))
	r.run(1)
	r.near("the time", r.Time(), 4, 1e-9)
}

func TestBodyWrittenAsNaNIsSetAsideBeforeItInfectsOthers(t *testing.T) {
	for name, spoil := range map[string]func(c ecs.Chunk, i int){
		"position": func(c ecs.Chunk, i int) { c.Position[i].X = math.NaN() },
		"velocity": func(c ecs.Chunk, i int) { c.Velocity[i].Y = math.Inf(-1) },
		"mass":     func(c ecs.Chunk, i int) { c.Mass[i] = 0 },
		"torque":   func(c ecs.Chunk, i int) { c.Torque[i] = math.NaN() },
	} {
		r := onEarth(t)
		r.floor()
		stack := r.column(0, 3)
		r.step(5)
		r.must(r.Write(func(c ecs.Chunk) {
			if i := slices.Index(c.Entity, stack[1]); i >= 0 {
				spoil(c, i)
			}
		}))
		if r.step(1); !slices.Equal(r.sim.Events().SetAside, stack[1:2]) {
			t.Errorf("for a bad %s, %v were set aside", name, r.sim.Events().SetAside)
		}
		r.run(2)
		r.nearVec("after a bad "+name+", the top box", r.state(stack[2]).Position, spatial.V(0, 1.5), 0.01)
	}
}

func TestStackStandsWhileTheTimeStepVaries(t *testing.T) {
	r := sleepless(t)
	stack := r.column(0, 5)
	for i := range 400 {
		r.must(r.sim.Step([]float64{dt, dt / 4, 0, 2 * dt, 1e-6}[i%5]))
	}
	r.nearVec("the top's place", r.state(stack[4]).Position, spatial.V(0, 4.5), 0.02)
}
