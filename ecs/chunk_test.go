package ecs_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func crowd(n int) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	return w, must(w.SpawnBatch(slices.Repeat([]ecs.Body{disc(0, 0)}, n)))
}

func shuffled(w *ecs.World) (order []store.Entity) {
	s := store.Of(w)
	for row := range s.Awake.Rows {
		order = append(order, s.Entity[row])
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

func TestRowsStayPutWhileChunksAreLent(t *testing.T) {
	w, es := crowd(1)
	try := func(ecs.Chunk) {
		for words, call := range map[string]func() error{
			"spawn":      func() error { return errOf(w.Spawn(disc(0, 0))) },
			"batch":      func() error { return errOf(w.SpawnBatch(nil)) },
			"new entity": func() error { return errOf(w.NewEntity()) },
			"remove":     func() error { return w.Remove(es...) },
			"set body":   func() error { return w.SetBody(es[0], disc(0, 0)) },
			"write":      func() error { return w.Write(nil) },
			"restore":    func() error { return w.Restore(ecs.NewWorld()) },
			"register":   func() error { return errOf(ecs.Register[int](w, "n")) },
		} {
			refused(t, w, ecs.ErrBusy, words, call)
		}
		do(w.ApplyTorque(es[0], 1))
	}
	w.Each(try)
	do(w.Write(try))
	near(t, "torque", store.Of(w).Torque[0], 2)
	func() {
		defer func() { equal(t, "panic", recover(), "mine") }()
		_ = w.Write(func(ecs.Chunk) { panic("mine") })
	}()
	do(w.Remove(es...))
	store.Of(w).Frozen = true
	refused(t, w, ecs.ErrBusy, "material", func() error { return w.SetMaterial(0, ecs.Material{}) })
}

func TestAWriteWakesOnlyTheSleepersThatItChanged(t *testing.T) {
	w, es := crowd(3000)
	s := store.Of(w)
	lull(w, es...)
	chunk := s.Lender.(func(*ecs.World, int) ecs.Chunk)
	var group sync.WaitGroup
	watches := s.BeginWrite(s.Chunks())
	s.Frozen = true
	for k := range s.Chunks() {
		group.Go(func() {
			s.Watch(&watches[k], k)
			chunk(w, k).Mass[7] = 5
			s.Check(&watches[k])
		})
	}
	group.Wait()
	s.Frozen = false
	s.EndWrite()
	equal(t, "sleepers", s.Sleepers.Len(), 3000-s.Chunks())
	w.Each(func(c ecs.Chunk) {
		for i := range c.Len() {
			equal(t, "asleep", c.Asleep(i), i != 7)
		}
	})
}

func TestAWallIsStillWatchedAfterRowsAreSorted(t *testing.T) {
	w, _ := crowd(50)
	must(w.Spawn(typed(ecs.Static, disc(0, 0))))
	s := store.Of(w)
	do(w.Write(func(ecs.Chunk) {}))
	s.Permute(shuffled(w))
	scenery := s.Scenery
	do(w.Write(func(c ecs.Chunk) {
		for i := range c.Len() {
			if c.Type(i) == ecs.Static {
				c.Angle[i] = 1
			}
		}
	}))
	equal(t, "scenery changed", s.Scenery > scenery, true)
}

func TestAuditSetsAsideWhatAWriteSpoiled(t *testing.T) {
	w, es := crowd(10)
	do(w.SetPeriod(ecs.Period{Size: spatial.V(10, 0)}))
	do(w.Write(func(c ecs.Chunk) {
		c.Position[0].X, c.Angle[1], c.Velocity[2].Y, c.AngularVelocity[3] = math.Inf(1), math.NaN(), 1e13, math.NaN()
		c.Mass[4], c.Inertia[5], c.Force[6].X, c.Torque[7] = 0, -1, math.NaN(), math.Inf(-1)
		c.Position[8].X = 25
	}))
	s := store.Of(w)
	do(w.Remove(es[9]))
	equal(t, "set aside", len(s.Audit(nil)), 8)
	for i, e := range es[:9] {
		equal(t, "disabled", must(w.Body(e)).Disabled, i < 8)
		equal(t, "sound", s.Sound(row(w, e)), true)
		near(t, "mass", must(w.Body(e)).Mass, math.Pi/4)
	}
	equal(t, "wraps", must(w.State(es[8])).Wraps, [2]int{2, 0})
	equal(t, "set aside again", len(s.Audit(nil)), 0)
}

func TestSortingRowsChangesNothingThatAUserSees(t *testing.T) {
	w, es := crowd(2500)
	label, plain := must(ecs.Register[ecs.Entity](w, "label")), must(w.NewEntity())
	for i, e := range es {
		do(w.SetVelocity(e, spatial.V(1/float64(i+1), 0)))
		if i%3 == 0 {
			do(label.Set(w, e, e))
		}
	}
	do(label.Set(w, plain, plain))
	hash, totals, order, labelled := w.Hash(), w.Totals(), shuffled(w), 0
	store.Of(w).Permute(order)
	equal(t, "first row", row(w, ecs.Entity(order[0])), 0)
	equal(t, "hash", w.Hash(), hash)
	equal(t, "totals", w.Totals(), totals)
	count := func(c ecs.Chunk) {
		values, has := label.Column(c)
		for i, e := range c.Entity {
			if has[i] && values[i] == e {
				labelled++
			}
		}
	}
	w.Each(count)
	w.EachPlain(count)
	equal(t, "labelled", labelled, 834+1)
}

func TestSteadyBulkWorkAllocatesNothing(t *testing.T) {
	w, es := crowd(2000)
	must(ecs.Register[[]int](w, "path"))
	must(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: es[0]}))
	must(w.Spawn(ecs.Body{Type: ecs.Static}))
	order, saved := shuffled(w), w.Clone()
	equal(t, "allocations", allocation.Count(5, func() {
		w.Each(func(ecs.Chunk) {})
		do(w.Write(func(ecs.Chunk) {}))
		store.Of(w).Audit(nil)
		store.Of(w).Permute(order)
		do(w.Restore(saved))
	}), 0)
}

func TestComponentsFollowClonesAndRestores(t *testing.T) {
	w, es := crowd(1)
	path := must(ecs.RegisterWithCodec(w, "path", ecs.Codec[[]byte]{
		Encode: func(b []byte) ([]byte, error) { return b, nil },
		Decode: func(b []byte) ([]byte, error) { return b, nil },
		Copy:   slices.Clone[[]byte],
	}))
	value := []byte("a")
	do(path.Set(w, es[0], value))
	saved := w.Clone()
	value[0] = 'b'
	late := must(ecs.Register[int](w, "late"))
	do(late.Set(w, es[0], 1))
	refused(t, saved, ecs.ErrInvalid, "not registered", func() error { return late.Set(saved, es[0], 1) })
	refused(t, w, ecs.ErrInvalid, "another type", func() error { return errOf(ecs.Register[uint](w, "late")) })
	refused(t, w, ecs.ErrInvalid, "name", func() error { return errOf(ecs.Register[int](w, "")) })
	layout := store.Of(w).Layout
	do(w.Restore(saved))
	got, _ := path.Get(w, es[0])
	_, has := late.Get(w, es[0])
	equal(t, "path", string(got), "a")
	equal(t, "has the later component", has, false)
	equal(t, "layout rose", store.Of(w).Layout > layout, true)

	other := ecs.NewWorld()
	must(ecs.Register[int](other, "path"))
	refused(t, other, ecs.ErrInvalid, `"path"`, func() error { return other.Restore(saved) })
}

func TestTheHashSeesEachPartOfTheState(t *testing.T) {
	w, es := crowd(2)
	seen := map[uint64]bool{w.Hash(): true}
	for i, call := range []func() error{
		func() error { return w.SetVelocity(es[0], spatial.V(1, 0)) },
		func() error { return w.SetVelocity(es[0], spatial.V(0, 1)) },
		func() error { return w.ApplyTorque(es[1], 1) },
		func() error { return w.Teleport(es[1], spatial.Vec{}, 1e-300) },
		func() error { return change(w, es[0], func(b *ecs.Body) { b.AngularDrag = 1 }) },
		func() error { return change(w, es[0], func(b *ecs.Body) { b.Colliders[0].Filter.Ignore = 1 }) },
		func() error { return errOf(w.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: es[0]})) },
		func() error { return w.SetOverride(0, 0, ecs.Some(ecs.Override{})) },
		func() error { return w.SetPeriod(ecs.Period{Size: spatial.V(0, 1)}) },
		func() error { return errOf(w.NewEntity()) },
	} {
		if do(call()); seen[w.Hash()] {
			t.Errorf("change %d gave a hash seen before", i)
		}
		seen[w.Hash()] = true
	}
}

//go:noinline
func drift(positions, velocities []spatial.Vec) {
	for i, v := range velocities {
		positions[i] = positions[i].Add(v)
	}
}

func BenchmarkColumnPass(b *testing.B) {
	w, _ := crowd(100_000)
	must(w.SpawnBatch(slices.Repeat([]ecs.Body{{Type: ecs.Static}}, 4)))
	b.Run("bare", func(b *testing.B) {
		positions, velocities := slices.Clone(store.Of(w).Position), slices.Clone(store.Of(w).Velocity)
		for b.Loop() {
			drift(positions, velocities)
		}
	})
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			do(w.Write(func(c ecs.Chunk) { drift(c.Position, c.Velocity) }))
		}
	})
}

func BenchmarkClone100000(b *testing.B) {
	w, _ := crowd(100_000)
	for b.Loop() {
		w.Clone()
	}
}
