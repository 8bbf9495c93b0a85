package ecs_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func TestMassAndInertiaAreTheTextbooks(t *testing.T) {
	w := ecs.NewWorld()
	lead, air := must(w.AddMaterial(ecs.Material{Density: 3})), must(w.AddMaterial(ecs.Material{}))
	square, v := spatial.Box(1, 1), spatial.V
	for name, c := range map[string]struct {
		body             ecs.Body
		mass, inertia, x float64
	}{
		"disc":          {ecs.Body{Colliders: ecs.Solid(spatial.Circle(2))}, 4 * math.Pi, 8 * math.Pi, 0},
		"given mass":    {ecs.Body{Mass: 6, Colliders: ecs.Solid(spatial.Box(3, 4))}, 6, 6 * 25.0 / 12, 0},
		"given inertia": {ecs.Body{Inertia: 7, Colliders: ecs.Solid(square)}, 1, 7, 0},
		"offset disc":   {ecs.Body{Mass: 2, Colliders: ecs.Solid(spatial.Circle(1).Translated(v(5, 0)))}, 2, 1, 5},
		"dumbbell": {ecs.Body{Colliders: []ecs.Collider{{Shape: square}, {Shape: square.Translated(v(4, 0)), Material: lead}}},
			4, 4.0/6 + 1*9 + 3*1, 3},
		"sensor":     {ecs.Body{Colliders: []ecs.Collider{{Shape: square}, {Shape: square.Translated(v(4, 0)), Sensor: true}}}, 1, 1.0 / 6, 0},
		"no density": {ecs.Body{Mass: 6, Colliders: []ecs.Collider{{Shape: square, Material: air}}}, 6, 1, 0},
		"wire":       {ecs.Body{Mass: 3, Colliders: ecs.Solid(spatial.Chain(v(0, 0), v(1, 0), v(4, 0)))}, 3, 3 * 16.0 / 12, 2},
		"point":      {ecs.Body{Mass: 3}, 3, 0, 0},
		"terrain":    {ecs.Body{Type: ecs.Kinematic, Colliders: ecs.Solid(spatial.Segment(v(0, 0), v(4, 0)))}, 0, 0, 0},
	} {
		e := must(w.Spawn(c.body))
		near(t, name+" mass", must(w.Body(e)).Mass, c.mass)
		near(t, name+" inertia", must(w.Body(e)).Inertia, c.inertia)
		nearVec(t, name+" centre", must(w.State(e)).Center, c.x, 0)
	}
}

func TestABodyReadsBackAsItWasGiven(t *testing.T) {
	w := ecs.NewWorld()
	b := ecs.Body{
		Type: ecs.Kinematic, Position: spatial.V(1, 2), Angle: 30, Velocity: spatial.V(3, 4), AngularVelocity: 5,
		Colliders: []ecs.Collider{
			{Shape: spatial.Box(1, 2), Material: must(w.AddMaterial(ecs.Material{})), OneWay: spatial.V(0, 3)},
			{Shape: spatial.Circle(1), Sensor: true, Filter: ecs.Filter{Category: 2, Ignore: 4, Group: -1}},
		},
		Mass: 6, Inertia: 7, GravityScale: ecs.Some(0.0), LinearDrag: 8, AngularDrag: 9, FixedRotation: true, NoSleep: true, Disabled: true,
	}
	e := must(w.Spawn(b))
	if got := must(w.Body(e)); !reflect.DeepEqual(got, b) {
		t.Errorf("got %+v, want %+v", got, b)
	}
	equal(t, "one-way direction", store.Of(w).Detail[0].Parts[0].OneWay, spatial.V(0, 1))
	hash := w.Hash()
	b.Colliders[0].Sensor = true
	must(w.Body(e)).Colliders[0].Sensor = true
	do(change(w, e, func(*ecs.Body) {}))
	equal(t, "hash after writing back what was read", w.Hash(), hash)
}

func TestBadBodiesAreRefusedEverywhere(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	w := ecs.NewWorld()
	e := must(w.Spawn(typed(ecs.Static, disc(0, 0))))
	for words, spoil := range map[string]func(*ecs.Body){
		"type":             func(b *ecs.Body) { b.Type = 3 },
		"position is (NaN": func(b *ecs.Body) { b.Position.X = nan },
		"2e+15":            func(b *ecs.Body) { b.Position.Y = 2e15 },
		"angle":            func(b *ecs.Body) { b.Angle = inf },
		"velocity is":      func(b *ecs.Body) { b.Velocity.Y = 2 * ecs.MaxSpeed },
		"angular velocity": func(b *ecs.Body) { b.AngularVelocity = nan },
		"static":           func(b *ecs.Body) { b.Type, b.AngularVelocity = ecs.Static, 1 },
		"mass is -1":       func(b *ecs.Body) { b.Mass = -1 },
		"mass is 1e-25":    func(b *ecs.Body) { b.Mass = 1e-25 },
		"mass is 1e+37":    func(b *ecs.Body) { b.Mass = 1e37 },
		"mass is NaN":      func(b *ecs.Body) { b.Type, b.Mass = ecs.Kinematic, nan },
		"inertia":          func(b *ecs.Body) { b.Inertia = -1 },
		"needs a Mass":     func(b *ecs.Body) { b.Colliders = nil },
		"radius":           func(b *ecs.Body) { b.Colliders = ecs.Solid(spatial.Circle(-1)) },
		"beyond":           func(b *ecs.Body) { b.Colliders = ecs.Solid(spatial.Circle(1e16)) },
		"collider 1":       func(b *ecs.Body) { b.Colliders = append(b.Colliders, ecs.Collider{}) },
		"material 65536":   func(b *ecs.Body) { b.Colliders[0].Material = 65536 },
		"one-way":          func(b *ecs.Body) { b.Colliders[0].OneWay.X = inf },
		"gravity scale":    func(b *ecs.Body) { b.GravityScale = ecs.Some(nan) },
		"linear drag":      func(b *ecs.Body) { b.LinearDrag = -1 },
		"angular drag":     func(b *ecs.Body) { b.AngularDrag = inf },
	} {
		b := disc(0, 0)
		spoil(&b)
		refused(t, w, ecs.ErrInvalid, words, func() error { return errOf(w.Spawn(b)) })
		refused(t, w, ecs.ErrInvalid, words, func() error { return w.SetBody(e, b) })
		refused(t, w, ecs.ErrInvalid, "body 1", func() error { return errOf(w.SpawnBatch([]ecs.Body{disc(0, 0), b})) })
	}
	refused(t, w, spatial.ErrShape, "box", func() error { return errOf(w.Spawn(ecs.Body{Colliders: ecs.Solid(spatial.Box(0, 1))})) })
	zero := new(ecs.World)
	refused(t, zero, ecs.ErrInvalid, "NewWorld", func() error { return errOf(zero.Spawn(disc(0, 0))) })
}

func TestAnEntityStaysStaleAfterItsSlotIsReused100000Times(t *testing.T) {
	w := ecs.NewWorld()
	stale := must(w.Spawn(disc(0, 0)))
	e := stale
	for range 100_000 {
		do(w.Remove(e))
		if e = must(w.Spawn(disc(0, 0))); w.Alive(stale) {
			t.Fatalf("%v came back as %v", stale, e)
		}
	}
	equal(t, "slots", len(store.Of(w).Slots), 1)
	refused(t, w, ecs.ErrStale, "entity 0.1", func() error { return w.Remove(e, stale) })
	refused(t, w, ecs.ErrStale, "entity 0.1", func() error { return w.Wake(stale) })
	refused(t, w, ecs.ErrStale, "null entity", func() error { return errOf(w.Body(0)) })
}

func TestASlotWithNoGenerationLeftIsRetired(t *testing.T) {
	w := ecs.NewWorld()
	do(w.Remove(must(w.NewEntity())))
	store.Of(w).Slots[0].Generation = math.MaxUint32
	last := must(w.NewEntity())
	do(w.Remove(last))
	equal(t, "the next entity", must(w.NewEntity()).String(), "entity 1.1")
	equal(t, "alive", w.Alive(last), false)
}

func TestAPlainEntityCanBecomeABody(t *testing.T) {
	w := ecs.NewWorld()
	other, e := must(w.NewEntity()), must(w.NewEntity())
	refused(t, w, ecs.ErrNotBody, e.String(), func() error { return w.ApplyTorque(e, 1) })
	do(w.SetBody(e, disc(1, 2)))
	nearVec(t, "position", must(w.State(e)).Position, 1, 2)
	equal(t, "which are bodies", [2]bool{w.IsBody(other), w.IsBody(e)}, [2]bool{false, true})
}

func TestAPlainDiscNeedsNoMemoryOfItsOwn(t *testing.T) {
	w := ecs.NewWorld()
	store.Of(w).Reserve(200)
	var e ecs.Entity
	equal(t, "allocations", allocation.Count(100, func() {
		e = must(w.Spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(0.5))}))
		do(w.ApplyForceAt(e, spatial.V(1, 0), must(w.State(e)).Center))
	}), 0)
	do(change(w, e, func(b *ecs.Body) { b.LinearDrag = 1 }))
	do(change(w, e, func(b *ecs.Body) { b.LinearDrag = 0 }))
	equal(t, "detail", store.Of(w).Detail[row(w, e)], nil)
}

func TestOnlyBodiesOfOneShapeShareTheirParts(t *testing.T) {
	w := ecs.NewWorld()
	v := spatial.V
	for range 2 { // the two triangles have the same bounds
		for _, shape := range []spatial.Shape{spatial.Polygon(v(0, 0), v(2, 0), v(0, 2)), spatial.Polygon(v(0, 0), v(2, 0), v(2, 2))} {
			must(w.Spawn(ecs.Body{Colliders: ecs.Solid(shape)}))
		}
	}
	d := store.Of(w).Detail
	equal(t, "sharing", [3]bool{d[0] == d[2], d[1] == d[3], &d[0].Parts[0] == &d[1].Parts[0]}, [3]bool{true, true, false})
}

func TestEachChangeTellsTheStepWhatItMustKnow(t *testing.T) {
	type news struct{ layout, scenery, changed bool }
	type call = func(*ecs.World, ecs.Entity) error
	set := func(edit func(*ecs.Body)) call {
		return func(w *ecs.World, e ecs.Entity) error { return change(w, e, edit) }
	}
	write := func(edit func(ecs.Chunk)) call {
		return func(w *ecs.World, _ ecs.Entity) error { return w.Write(edit) }
	}
	teleport := func(w *ecs.World, e ecs.Entity) error { return w.Teleport(e, spatial.V(1, 1), 0) }
	push := func(w *ecs.World, e ecs.Entity) error { return w.ApplyForce(e, spatial.V(1, 1)) }
	shove := write(func(c ecs.Chunk) { c.Position[0].X++ })
	for name, c := range map[string]struct {
		kind   ecs.Type
		asleep bool
		call   call
		want   news
	}{
		"teleport":           {ecs.Dynamic, false, teleport, news{changed: true}},
		"teleport sleeper":   {ecs.Dynamic, true, teleport, news{changed: true}},
		"teleport kinematic": {ecs.Kinematic, false, teleport, news{layout: true, changed: true}},
		"teleport static":    {ecs.Static, false, teleport, news{true, true, true}},
		"push":               {ecs.Dynamic, true, push, news{}},
		"mass":               {ecs.Dynamic, true, set(func(b *ecs.Body) { b.Mass = 9 }), news{}},
		"drag":               {ecs.Dynamic, true, set(func(b *ecs.Body) { b.LinearDrag = 9 }), news{layout: true}},
		"place":              {ecs.Dynamic, true, set(func(b *ecs.Body) { b.Angle = 9 }), news{changed: true}},
		"filter":             {ecs.Dynamic, true, set(func(b *ecs.Body) { b.Colliders[0].Filter.Group = 1 }), news{layout: true, changed: true}},
		"disable":            {ecs.Dynamic, true, set(func(b *ecs.Body) { b.Disabled = true }), news{layout: true, changed: true}},
		"freeze":             {ecs.Dynamic, true, set(func(b *ecs.Body) { b.Type, b.Velocity.X = ecs.Static, 1 }), news{true, true, true}},
		"thaw":               {ecs.Static, false, set(func(b *ecs.Body) { b.Type = ecs.Dynamic }), news{true, true, true}},
		"write awake":        {ecs.Dynamic, false, shove, news{changed: true}},
		"write sleeper":      {ecs.Dynamic, true, shove, news{changed: true}},
		"write kinematic":    {ecs.Kinematic, false, shove, news{layout: true, changed: true}},
		"write static":       {ecs.Static, false, shove, news{true, true, true}},
		"write torque":       {ecs.Dynamic, true, write(func(c ecs.Chunk) { c.Torque[0] = 1 }), news{}},
		"write wall's speed": {ecs.Static, false, write(func(c ecs.Chunk) { c.Velocity[0].X = 1 }), news{}},
	} {
		w := ecs.NewWorld()
		e, s := must(w.Spawn(ecs.Body{Type: c.kind, Colliders: ecs.Solid(spatial.Box(1, 1))})), store.Of(w)
		if c.asleep {
			lull(w, e)
		}
		layout, scenery, edits := s.Layout, s.Scenery, journalled(w)
		do(c.call(w, e))
		equal(t, name, news{s.Layout > layout, s.Scenery > scenery, s.State[0].Flags&store.Changed != 0}, c.want)
		equal(t, name+": flagged", s.Flagged.Has(0), c.want.changed)
		equal(t, name+": edited", journalled(w) > edits, true)
		equal(t, name+": awake", !w.Asleep(e) && s.Sleepers.Len() == 0 && s.State[0].Calm == 0, true)
		equal(t, name+": velocity", s.Velocity[0], spatial.Vec{})
	}
}

func BenchmarkSpawn100000(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		w := ecs.NewWorld()
		for i := range 100_000 {
			must(w.Spawn(ecs.Body{Position: spatial.V(float64(i), 0), Colliders: ecs.Solid(spatial.Circle(0.5))}))
		}
	}
}
