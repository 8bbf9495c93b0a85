package systems_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestNeighboursByIndexAreThoseThatASearchOfAllPairsFinds(t *testing.T) {
	r, random := inSpace(t), systems.NewRandom(3)
	period := ecs.Period{Size: spatial.V(30, 0)}
	r.must(r.SetPeriod(period))
	for range 1200 {
		r.at(30*random.Float64(), 30*random.Float64(), spatial.Circle(0.1))
	}
	var both, once systems.Neighbors
	r.must(errors.Join(r.sim.FindNeighbors(&both, 2, systems.QueryFilter{}), r.sim.FindNeighborsOnce(&once, 2, systems.QueryFilter{})))
	r.Each(func(c ecs.Chunk) {
		all := c.Whole()
		for i, p := range c.Position {
			var want []int32
			for j, q := range all.Position {
				if j != c.First()+i && period.Nearest(q.Sub(p)).Len() <= 2 {
					want = append(want, int32(j))
				}
			}
			later := slices.DeleteFunc(slices.Clone(want), func(j int32) bool { return int(j) < c.First()+i })
			for lists, want := range map[*systems.Neighbors][]int32{&both: want, &once: later} {
				indexes, neighbors := lists.At(c.First() + i)
				if got := slices.Sorted(slices.Values(indexes)); !slices.Equal(got, want) {
					t.Fatalf("body %d has neighbours %v, want %v", c.First()+i, got, want)
				}
				for k, j := range indexes {
					if neighbors[k].Entity != all.Entity[j] {
						t.Fatalf("index %d is not %v", j, neighbors[k].Entity)
					}
				}
			}
		}
	})
}

func TestNearestWallsAreFoundForDynamicBodiesWithinReach(t *testing.T) {
	r := inSpace(t)
	floor := r.floor()
	for k := range 1200 {
		r.at(float64(k%40), 1+float64(k/40), spatial.Circle(0.4))
	}
	hits := must(r.sim.NearestWalls(nil, 20.5, systems.QueryFilter{}))
	r.Each(func(c ecs.Chunk) {
		for i, p := range c.Position {
			hit := hits[c.First()+i]
			if c.Type(i) != ecs.Dynamic || p.Y > 20.5 {
				r.near("the entity of no hit", float64(hit.Entity), 0, 0)
				continue
			}
			r.near("the distance", hit.Distance, p.Y, 1e-9)
			if r.nearVec("the normal", hit.Normal, spatial.V(0, 1), 1e-9); hit.Entity != floor {
				t.Fatalf("the wall is %v", hit.Entity)
			}
		}
	})
	if _, err := r.sim.NearestWalls(nil, math.NaN(), systems.QueryFilter{}); !errors.Is(err, ecs.ErrInvalid) {
		t.Errorf("a distance of NaN gives %v", err)
	}
}

func TestPoolDrivesObservesAndResetsManyWorlds(t *testing.T) {
	pool := must(systems.NewPool(2, nil))
	defer pool.Close()
	r := newRig(t, systems.Config{Pool: pool})
	wheel := r.at(0, 0, spatial.Circle(1))
	joints := []ecs.JointID{must(r.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: wheel})), must(r.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: r.at(5, 0, spatial.Circle(1))}))}
	var sims []*systems.Sim
	var motors []systems.Motor
	var rays []systems.Ray
	var seeds []uint64
	for i := range 9 {
		x := float64(i)
		sims, seeds = append(sims, must(r.sim.Clone())), append(seeds, uint64(i))
		motors = append(motors, systems.Motor{Speed: x, Max: 1e6}, systems.Motor{Speed: -x, Max: 1e6})
		rays = append(rays, systems.Ray{From: spatial.V(0, 2+x)})
	}
	spoilt := slices.Concat(motors[:17], []systems.Motor{{Max: -1}})
	if err := pool.SetMotors(sims, joints, spoilt); !errors.Is(err, ecs.ErrInvalid) || sims[1].World().Hash() != r.Hash() {
		t.Errorf("one bad motor gives %v, or leaves others set", err)
	}
	r.must(pool.SetMotors(sims, joints, motors))
	for range 60 {
		r.must(pool.Step(sims, dt))
	}
	hits := must(pool.CastRays(nil, sims, rays, systems.QueryFilter{}))
	for k, state := range must(pool.JointStates(nil, sims, joints)) {
		r.near("the angle after a second", state.Angle, motors[k].Speed, 0.01)
		r.near("the way to the wheel", hits[k/2].Distance, 1+float64(k/2), 1e-6)
	}
	r.must(pool.Reset(sims, r.sim, seeds))
	for i, sim := range sims {
		r.must(r.sim.SetSeed(seeds[i]))
		if sim.World().Hash() != r.Hash() || sim.Random(wheel, 0) != r.sim.Random(wheel, 0) || i > 0 && sim.Random(wheel, 0) == sims[0].Random(wheel, 0) {
			t.Errorf("world %d is not at the start, with a seed of its own", i)
		}
	}
	for name, err := range map[string]error{
		"too few motors": pool.SetMotors(sims, joints, motors[1:]),
		"too few seeds":  pool.Reset(sims, r.sim, seeds[1:]),
		"a source too":   pool.Reset(sims, sims[0], seeds),
		"a world twice":  pool.Reset([]*systems.Sim{sims[0], sims[0]}, r.sim, seeds[:2]),
		"uneven rays":    errOf(pool.CastRays(nil, sims, rays[1:], systems.QueryFilter{})),
		"a nil world":    errOf(pool.JointStates(nil, []*systems.Sim{nil}, joints)),
	} {
		if !errors.Is(err, ecs.ErrInvalid) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestTrackerTellsWhatAStepAnEditAndARestoreChanged(t *testing.T) {
	r, discs := row(t, systems.Config{}, 200)
	tracker := r.NewTracker()
	expect := func(when string, want ecs.Changes) {
		t.Helper()
		got := tracker.Changes()
		if !slices.Equal(got.Removed, want.Removed) || !slices.Equal(got.Spawned, want.Spawned) || !slices.Equal(got.Moved, want.Moved) || !slices.Equal(got.Remade, want.Remade) {
			t.Errorf("%s: got %+v, want %+v", when, got, want)
		}
	}
	r.near("the bodies at first", float64(len(tracker.Changes().Spawned)), 201, 0)
	saved := must(r.sim.Clone())
	r.step(1)
	expect("all asleep", ecs.Changes{})
	r.must(r.Remove(discs[0]))
	r.edit(discs[1], func(b *ecs.Body) { b.LinearDrag = 1 })
	r.must(r.SetVelocity(discs[2], spatial.V(0, 5)))
	late := r.at(0, 9, spatial.Box(1, 1))
	r.step(1)
	expect("edits", ecs.Changes{Removed: discs[:1], Spawned: []ecs.Entity{late}, Moved: discs[1:3], Remade: discs[1:2]})
	r.must(r.sim.Restore(saved))
	expect("a restore", ecs.Changes{Removed: []ecs.Entity{late}, Spawned: discs[:1], Moved: discs[1:3], Remade: discs[1:2]})
	r.must(r.sim.Restore(saved))
	expect("the same again", ecs.Changes{})
}
