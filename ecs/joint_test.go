package ecs_test

import (
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func at(x, y float64) ecs.Optional[spatial.Vec] { return ecs.Some(spatial.V(x, y)) }

func TestAnchorsAndAxisMoveWithBodiesThatStartTurned(t *testing.T) {
	w := ecs.NewWorld()
	a := must(w.Spawn(ecs.Body{Mass: 1, Angle: 0.7}))
	b := must(w.Spawn(ecs.Body{Mass: 1, Position: spatial.V(3, 0), Angle: -2}))
	id := must(w.AddJoint(ecs.Joint{Kind: ecs.Wheel, A: a, B: b, Anchor: at(2, 0), Axis: spatial.V(1e-200, 0), Stiffness: 10}))
	near(t, "gap as placed", must(w.JointState(id)).Length, 0)
	// Turn the whole a quarter, and then slide B 2 m out and turn it half round its anchor.
	do(w.Teleport(a, spatial.Vec{}, 0.7+math.Pi/2))
	do(w.Teleport(b, spatial.V(0, 3), -2+3*math.Pi/2))
	state := must(w.JointState(id))
	nearVec(t, "anchor A", state.AnchorA, 0, 2)
	nearVec(t, "anchor B", state.AnchorB, 0, 4)
	nearVec(t, "axis", must(w.Joint(id)).Axis, 0, 1)
	near(t, "travel", state.Travel, 2)
	near(t, "angle", state.Angle, math.Pi)
	near(t, "energy", w.SpringEnergy(), 20)
}

func TestAJointSpansASeamByTheShortWay(t *testing.T) {
	w := ecs.NewWorld()
	do(w.SetPeriod(ecs.Period{Size: spatial.V(10, 10)}))
	a, b := must(w.Spawn(disc(39, 5))), must(w.Spawn(disc(1, 5)))
	rod := must(w.AddJoint(ecs.Joint{Kind: ecs.Distance, A: a, B: b}))
	hinge := must(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: a, B: b, Anchor: at(0, 5)}))
	near(t, "length", must(w.Joint(rod)).Length.Or(0), 2)
	nearVec(t, "shift", store.Of(w).Joints[0].Shift, 40, 0)
	nearVec(t, "anchor on A", store.Of(w).Joints[1].AnchorA, 1, 0)
	near(t, "gap", must(w.JointState(hinge)).Length, 0)
	do(w.Teleport(a, spatial.V(4, 5), 0))
	do(w.Teleport(b, spatial.V(6, 5), 0))
	near(t, "length after both are teleported", must(w.JointState(rod)).Length, 2)
}

func TestJointParametersChangeAndWakeBothBodies(t *testing.T) {
	w := ecs.NewWorld()
	a, b, s := must(w.Spawn(disc(0, 0))), must(w.Spawn(disc(3, 4))), store.Of(w)
	rope := ecs.Joint{Kind: ecs.Distance, A: a, B: b, Limits: ecs.Some(ecs.Limits{High: 9})}
	id := must(w.AddJoint(rope))
	do(w.Teleport(b, spatial.V(6, 0), 0))
	lull(w, a, b)
	layout := s.Layout
	rope.Limits = ecs.Optional[ecs.Limits]{}
	do(w.SetJoint(id, rope))
	equal(t, "the rod that the rope became", must(w.Joint(id)).Length, ecs.Some(6.0))
	equal(t, "sleepers", s.Sleepers.Len(), 0)
	equal(t, "layout", s.Layout, layout)
	rope.B = a
	refused(t, w, ecs.ErrInvalid, "cannot change", func() error { return w.SetJoint(id, rope) })
	lull(w, a, b)
	do(w.RemoveJoint(id))
	equal(t, "sleepers", s.Sleepers.Len(), 0)

	drag := must(w.AddJoint(ecs.Joint{Kind: ecs.Target, B: b}))
	refused(t, w, ecs.ErrStale, "joint 0.1", func() error { return w.RemoveJoint(id) })
	j := must(w.Joint(drag))
	equal(t, "defaults", j, ecs.Joint{Kind: ecs.Target, B: b, Anchor: at(6, 0), Target: at(6, 0), Hertz: 5, DampingRatio: 0.7})
	j.Target = at(6, 2)
	do(w.SetJoint(drag, j))
	near(t, "distance to the target", must(w.JointState(drag)).Length, 2)
}

func TestASpringInHertzStoresTheEnergyOfItsReducedMass(t *testing.T) {
	w := ecs.NewWorld()
	a := must(w.Spawn(ecs.Body{Mass: 3, Inertia: 2}))
	b := must(w.Spawn(ecs.Body{Mass: 6, Inertia: 2, Position: spatial.V(3, 4)}))
	must(w.AddJoint(ecs.Joint{Kind: ecs.Spring, A: a, B: b, Length: ecs.Some(2.0), Hertz: 1}))
	linear := 2 * 4 * math.Pi * math.Pi * 9 / 2
	near(t, "energy", w.SpringEnergy(), linear)
	must(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: b, Stiffness: 8}))
	do(w.Teleport(b, spatial.V(3, 4), 7))
	near(t, "energy with a wound hinge", w.SpringEnergy(), linear+8*49/2)
	do(change(w, b, func(b *ecs.Body) { b.Disabled = true }))
	near(t, "energy when disabled", w.SpringEnergy(), 0)
}

func TestAHubTakesItsThousandJointsWithIt(t *testing.T) {
	w := ecs.NewWorld()
	hub, rim := must(w.Spawn(disc(0, 0))), must(w.SpawnBatch(slices.Repeat([]ecs.Body{disc(1, 0)}, 1000)))
	for _, e := range rim {
		must(w.AddJoint(ecs.Joint{Kind: ecs.Fixed, A: hub, B: e}))
	}
	kept := must(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: rim[0], B: rim[1]}))
	do(w.Remove(rim[500]))
	equal(t, "spokes", len(w.JointsOf(hub)), 999)
	lull(w, rim[:500]...)
	do(w.Remove(hub))
	equal(t, "sleepers", store.Of(w).Sleepers.Len(), 0)
	if left := slices.Collect(w.Joints()); !slices.Equal(left, []ecs.JointID{kept}) || !slices.Equal(w.JointsOf(rim[1]), left) {
		t.Errorf("joints left: %v", left)
	}
}

func TestBadJointsAreRefused(t *testing.T) {
	w := ecs.NewWorld()
	b, plain := must(w.Spawn(disc(0, 0))), must(w.NewEntity())
	wall, floor := must(w.Spawn(ecs.Body{Type: ecs.Static})), must(w.Spawn(ecs.Body{Type: ecs.Static}))
	nan, limits := math.NaN(), func(low, high float64) ecs.Optional[ecs.Limits] { return ecs.Some(ecs.Limits{Low: low, High: high}) }
	for words, j := range map[string]ecs.Joint{
		"kind is missing": {B: b},
		"itself":          {Kind: ecs.Hinge, A: b, B: b},
		"dynamic body":    {Kind: ecs.Hinge, A: wall, B: floor},
		"needs a dynamic": {Kind: ecs.Hinge, B: floor},
		"crossed":         {Kind: ecs.Hinge, B: b, Limits: limits(1, -1)},
		"low limit":       {Kind: ecs.Hinge, B: b, Limits: limits(nan, 1)},
		"no direction":    {Kind: ecs.Slider, B: b},
		"not finite":      {Kind: ecs.Wheel, B: b, Axis: spatial.V(nan, 1)},
		"have an axis":    {Kind: ecs.Hinge, B: b, Axis: spatial.V(0, 1)},
		"anchor is":       {Kind: ecs.Fixed, B: b, Anchor: at(nan, 0)},
		"takes Anchor,":   {Kind: ecs.Fixed, B: b, AnchorA: at(0, 0)},
		"takes AnchorA":   {Kind: ecs.Spring, B: b, Anchor: at(0, 0)},
		"a rod needs":     {Kind: ecs.Distance, B: b},
		"rope":            {Kind: ecs.Distance, B: b, Limits: limits(-1, 1)},
		"not both":        {Kind: ecs.Distance, B: b, Limits: limits(0, 1), Length: ecs.Some(1.0)},
		"length is":       {Kind: ecs.Spring, B: b, Length: ecs.Some(-1.0)},
		"have a length":   {Kind: ecs.Hinge, B: b, Length: ecs.Some(1.0)},
		"no limits":       {Kind: ecs.Fixed, B: b, Limits: limits(0, 1)},
		"no motor":        {Kind: ecs.Spring, B: b, MotorMax: 1},
		"motor speed":     {Kind: ecs.Hinge, B: b, MotorSpeed: nan},
		"no spring":       {Kind: ecs.Fixed, B: b, Hertz: 1},
		"not a mix":       {Kind: ecs.Spring, B: b, Stiffness: 1, Hertz: 1},
		"stiffness":       {Kind: ecs.Spring, B: b, Stiffness: -1},
		"break force":     {Kind: ecs.Hinge, B: b, BreakForce: nan},
		"no body A":       {Kind: ecs.Target, A: wall, B: b},
		"only a target":   {Kind: ecs.Hinge, B: b, Target: at(0, 0)},
	} {
		refused(t, w, ecs.ErrInvalid, words, func() error { return errOf(w.AddJoint(j)) })
	}
	refused(t, w, ecs.ErrStale, "body B", func() error { return errOf(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: b})) })
	refused(t, w, ecs.ErrNotBody, "body A", func() error { return errOf(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: plain, B: b})) })
}

func TestSetMotorChangesOnlyTheMotorAndWakesOnlyOnAChange(t *testing.T) {
	w := ecs.NewWorld()
	wheel := must(w.Spawn(disc(0, 0)))
	id := must(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: wheel, Stiffness: 3}))
	want := must(w.Joint(id))
	want.MotorSpeed, want.MotorMax = 2, 5
	lull(w, wheel)
	do(w.SetMotor(id, 0, 0))
	equal(t, "asleep after no change", w.Asleep(wheel), true)
	do(w.SetMotor(id, 2, 5))
	equal(t, "asleep after a change", w.Asleep(wheel), false)
	equal(t, "joint", must(w.Joint(id)), want)

	weld := must(w.AddJoint(ecs.Joint{Kind: ecs.Fixed, B: wheel}))
	refused(t, w, ecs.ErrInvalid, "motor", func() error { return w.SetMotor(id, math.NaN(), 5) })
	refused(t, w, ecs.ErrInvalid, "motor", func() error { return w.SetMotor(weld, 1, 5) })
	refused(t, w, ecs.ErrStale, "set motor", func() error { return w.SetMotor(0, 1, 5) })
}
