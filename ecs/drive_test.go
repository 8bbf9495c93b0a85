package ecs_test

import (
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func TestAnImpulseOffCentreGivesItsMomentumAndItsMoment(t *testing.T) {
	w := ecs.NewWorld()
	// Turned a quarter, the centre of mass is at (10, 3).
	e := must(w.Spawn(ecs.Body{Position: spatial.V(10, 0), Angle: math.Pi / 2, Mass: 2, Colliders: ecs.Solid(spatial.Circle(1).Translated(spatial.V(3, 0)))}))
	do(w.ApplyImpulseAt(e, spatial.V(4, 0), spatial.V(10, 4)))
	nearVec(t, "velocity", must(w.State(e)).Velocity, 2, 0)
	near(t, "spin", must(w.State(e)).AngularVelocity, -4)
	totals := w.Totals()
	nearVec(t, "momentum", totals.Momentum, 4, 0)
	nearVec(t, "centre", totals.Center, 10, 3)
	near(t, "angular momentum", totals.AngularMomentum, -16)
	near(t, "translation", totals.TranslationEnergy, 4)
	near(t, "energy", totals.KineticEnergy(), 12)

	do(w.ApplyForceAt(e, spatial.V(0, 5), spatial.V(12, 0)))
	do(w.ApplyForce(e, spatial.V(1, 0)))
	do(w.ApplyTorque(e, 1))
	nearVec(t, "force", store.Of(w).Force[0], 1, 5)
	near(t, "torque", store.Of(w).Torque[0], 11)
	equal(t, "forced", store.Of(w).Pushed.Len() > 0, true)
}

func TestWhatCannotMoveIgnoresImpulses(t *testing.T) {
	w := ecs.NewWorld()
	for _, b := range []ecs.Body{{Mass: 1}, {Mass: 1, Inertia: 1, FixedRotation: true, AngularVelocity: 1}} {
		do(w.ApplyAngularImpulse(must(w.Spawn(b)), 1))
	}
	for _, b := range []ecs.Body{{Type: ecs.Static}, {Type: ecs.Kinematic}, {Mass: 1, Disabled: true}} {
		do(w.ApplyImpulseAt(must(w.Spawn(b)), spatial.V(1, 0), spatial.V(0, 1)))
	}
	equal(t, "velocities", [5]spatial.Vec(store.Of(w).Velocity), [5]spatial.Vec{})
	equal(t, "spins", [5]float64(store.Of(w).AngularVelocity), [5]float64{})
	near(t, "the mass that counts", w.Totals().Mass, 2)
}

func TestBadDrivingIsRefused(t *testing.T) {
	w := ecs.NewWorld()
	e, wall := must(w.Spawn(disc(1, 0))), must(w.Spawn(typed(ecs.Static, disc(0, 0))))
	must(w.Spawn(ecs.Body{Position: spatial.V(2, 0), Mass: 1e-20}))
	lull(w, e)
	nan, one := spatial.V(0, math.NaN()), spatial.V(1, 0)
	for words, call := range map[string]func() error{
		"set velocity":     func() error { return w.SetVelocity(e, nan) },
		"static":           func() error { return w.SetVelocity(wall, one) },
		"angular velocity": func() error { return w.SetAngularVelocity(e, math.Inf(1)) },
		"force":            func() error { return w.ApplyForce(e, nan) },
		"point":            func() error { return w.ApplyForceAt(e, one, nan) },
		"torque":           func() error { return w.ApplyTorque(wall, nan.Y) },
		"impulse is":       func() error { return w.ApplyImpulse(e, nan) },
		"velocity is":      func() error { return w.ApplyImpulse(e, one.Scale(1e20)) },
		"not kinematic":    func() error { return w.MoveTo(e, one, 0) },
		"teleport":         func() error { return w.Teleport(e, one, nan.Y) },
		"no radius":        func() error { return w.Explode(ecs.Explosion{Impulse: 1}) },
		"core":             func() error { return w.Explode(ecs.Explosion{Radius: 1, Core: 2}) },
		"entity 2.1":       func() error { return w.Explode(ecs.Explosion{Impulse: 1, Radius: 9}) },
		"period's size":    func() error { return w.SetPeriod(ecs.Period{Size: one.Neg()}) },
		"too small":        func() error { return w.SetPeriod(ecs.Period{Min: one.Scale(1e14), Size: one.Scale(1e-6)}) },
		"restitution":      func() error { return errOf(w.AddMaterial(ecs.Material{Restitution: 2})) },
		"density":          func() error { return w.SetMaterial(0, ecs.Material{Density: -1}) },
		"no material 1":    func() error { return w.SetMaterial(1, ecs.Material{}) },
		"friction":         func() error { return w.SetOverride(0, 0, ecs.Some(ecs.Override{Friction: nan.Y})) },
		"source":           func() error { return w.Restore(nil) },
	} {
		refused(t, w, ecs.ErrInvalid, words, call)
	}
}

func TestAnExplosionFallsOffInAStraightLine(t *testing.T) {
	w := ecs.NewWorld()
	var bodies []ecs.Entity
	for _, y := range []float64{0, 1, -4, 6, 7} {
		bodies = append(bodies, must(w.Spawn(ecs.Body{Position: spatial.V(5, y), Mass: 2})))
	}
	lull(w, bodies...)
	do(w.Explode(ecs.Explosion{Center: spatial.V(5, 0), Impulse: 8, Core: 2, Radius: 6}))
	for i, want := range []float64{0, 4, -2, 0, 0} {
		nearVec(t, "velocity", must(w.State(bodies[i])).Velocity, 0, want)
		equal(t, "asleep", w.Asleep(bodies[i]), want == 0)
	}
}

func TestEachBodyKeepsOnlyItsLastMove(t *testing.T) {
	w := ecs.NewWorld()
	es, s := must(w.SpawnBatch(slices.Repeat([]ecs.Body{{Type: ecs.Kinematic}}, 4))), store.Of(w)
	for angle := range 2 {
		for _, e := range es {
			do(w.MoveTo(e, spatial.Vec{}, float64(angle)))
		}
	}
	do(w.Remove(es[0]))
	do(w.Teleport(es[1], spatial.Vec{}, 0))
	do(change(w, es[3], func(b *ecs.Body) { b.Type = ecs.Static }))
	equal(t, "moves", len(s.Moves), 1)
	equal(t, "move", s.Moves[0], store.Move{Entity: uint64(es[2]), Angle: 1})
	s.Moves = s.Moves[:0]
	do(w.MoveTo(es[1], spatial.Vec{}, 2))
	do(w.MoveTo(es[2], spatial.Vec{}, 3))
	equal(t, "moves after a step", len(s.Moves), 2)
}

func TestPositionsWrapAndKeepTheirTrueDisplacement(t *testing.T) {
	w := ecs.NewWorld()
	early := must(w.Spawn(disc(17, 40)))
	do(w.SetPeriod(ecs.Period{Min: spatial.V(-5, 0), Size: spatial.V(10, 0)}))
	late := must(w.Spawn(typed(ecs.Kinematic, disc(-26, 0))))
	equal(t, "early", must(w.State(early)), ecs.State{Position: spatial.V(-3, 40), Center: spatial.V(-3, 40), Wraps: [2]int{2, 0}, Unwrapped: spatial.V(17, 40)})
	equal(t, "late", must(w.State(late)).Wraps, [2]int{-3, 0})
	do(w.MoveTo(late, spatial.V(-4, 0), 0))
	nearVec(t, "the move across the seam", store.Of(w).Moves[0].Position, 6, 0)
	do(w.Teleport(early, spatial.V(5, 0), 0))
	nearVec(t, "position", must(w.State(early)).Position, -5, 0)
	nearVec(t, "unwrapped", must(w.State(early)).Unwrapped, 25, 0)
	do(w.SetPeriod(ecs.Period{}))
	equal(t, "wraps with no period", must(w.State(early)).Wraps, [2]int{})
}

func TestMaterialsMixUnlessOverridden(t *testing.T) {
	w := ecs.NewWorld()
	s, e := store.Of(w), must(w.Spawn(disc(0, 0)))
	equal(t, "default", must(w.Material(0)), ecs.Material{Density: 1, Friction: 0.5})
	belt := must(w.AddMaterial(ecs.Material{Friction: 2, Restitution: 0.25, SurfaceSpeed: 3}))
	lull(w, e)
	do(w.SetMaterial(0, ecs.Material{Friction: 8, RollingResistance: 0.1, SurfaceSpeed: -1}))
	equal(t, "asleep", w.Asleep(e), false)
	mixed := store.Material{Friction: 4, Restitution: 0.25, RollingResistance: 0.1, SurfaceSpeed: 2}
	equal(t, "mixed", s.Mix(0, 1), mixed)
	do(w.SetOverride(belt, 0, ecs.Some(ecs.Override{Restitution: 1})))
	equal(t, "override", w.Override(0, belt), ecs.Some(ecs.Override{Restitution: 1}))
	equal(t, "overridden", s.Mix(0, 1), store.Material{Restitution: 1, RollingResistance: 0.1, SurfaceSpeed: 2})
	do(w.SetOverride(0, belt, ecs.Optional[ecs.Override]{}))
	equal(t, "mixed again", s.Mix(1, 0), mixed)
}

func TestASharedGroupOverrulesCategories(t *testing.T) {
	type F = ecs.Filter
	for pair, want := range map[[2]F]bool{
		{{}, {}}:                            false,
		{{Ignore: 1}, {}}:                   true,
		{{Ignore: 1}, {Category: 2}}:        false,
		{{Ignore: 4}, {Category: 6}}:        true,
		{{Group: -1}, {Group: -1}}:          true,
		{{Group: -1}, {Group: -2}}:          false,
		{{Group: 1, Ignore: 1}, {Group: 1}}: false,
		{{Group: 1, Ignore: 1}, {Group: 2}}: true,
	} {
		if pair[0].Ignores(pair[1]) != want || pair[1].Ignores(pair[0]) != want {
			t.Errorf("%+v: want %v", pair, want)
		}
	}
}
