package bench

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// Costs that must not follow the size of a map, or the number of sleepers.

// tileMap returns characters on the top row of a map of tiles, and the function that drives them to and fro.
func tileMap(b *testing.B, columns, rows, characters int, speed float64) (sim *systems.Sim, walkers []ecs.Entity, walk func()) {
	b.Helper()
	sim, err := systems.New(ecs.NewWorld(), systems.Config{Gravity: spatial.V(0, -10), Workers: 1})
	require(b, err)
	for k := range columns * rows {
		spawn(b, sim, tile(k%columns, -1-k/columns))
	}
	for k := range characters {
		at := spatial.V((float64(k)+0.5)*float64(columns)/float64(characters), 0.4)
		walkers = append(walkers, spawn(b, sim, ecs.Body{Position: at, FixedRotation: true, Colliders: ecs.Solid(spatial.Capsule(spatial.V(0, -0.5), spatial.V(0, 0.5), 0.4))}))
	}
	return sim, walkers, func() {
		for _, e := range walkers {
			require(b, sim.World().SetVelocity(e, spatial.V(speed*(1-2*float64(sim.World().Steps()/20%2)), 0)))
		}
	}
}

func tile(x, y int) ecs.Body {
	return ecs.Body{Type: ecs.Static, Position: spatial.V(float64(x), float64(y)), Colliders: ecs.Solid(spatial.Box(1, 1))}
}

// BenchmarkMap gives the time of a tick that follows an edit, in plain ticks. Those of characters
// that only shuffle need no search, and so are the cheaper yardstick.
func BenchmarkMap(b *testing.B) {
	b.Run("walking", func(b *testing.B) { editMap(b, 2) })
	b.Run("shuffling", func(b *testing.B) { editMap(b, 0.1) })
}

func editMap(b *testing.B, speed float64) {
	b.Helper()
	plain, _, walkPlain := tileMap(b, 2000, 50, 200, speed)
	sim, _, walk := tileMap(b, 2000, 50, 200, speed)
	yardstick, added := ticks(b, plain, 20, walkPlain), 0
	b.Run("tile", func(b *testing.B) {
		reportRatio(b, "ticks/op", ticks(b, sim, 20, func() {
			spawn(b, sim, tile(added%2000, -51-added/2000))
			added++
			walk()
		}), yardstick)
	})
	b.Run("restore", func(b *testing.B) {
		saved, tick := clone(b, sim), ticks(b, sim, 1, walk)
		reportRatio(b, "ticks/op", func() {
			for range 20 {
				require(b, sim.Restore(saved))
				tick()
			}
		}, yardstick)
	})
	b.Run("size", func(b *testing.B) {
		thin, _, walkThin := tileMap(b, 2000, 2, 200, speed)
		reportRatio(b, "thin-maps/op", yardstick, ticks(b, thin, 20, walkThin))
	})
}

// BenchmarkQueriesBetweenWrites has each of 2,000 characters ask and then write, against all asking and then all writing.
func BenchmarkQueriesBetweenWrites(b *testing.B) {
	for _, write := range []string{"velocity", "teleport", "respawn"} {
		for _, reach := range []float64{2, 50} {
			b.Run(fmt.Sprintf("%s/%gm", write, reach), func(b *testing.B) {
				sim, walkers, _ := tileMap(b, 4000, 2, 2000, 0)
				w := sim.World()
				ask := func(k int) {
					state, _ := w.State(walkers[k])
					ray := systems.Ray{From: state.Position, To: state.Position.Add(spatial.V(reach, 0).Rotate(float64(k)))}
					require(b, errOf(sim.CastRay(ray, systems.QueryFilter{})))
				}
				change := func(k int) {
					state, _ := w.State(walkers[k])
					switch across := spatial.V(state.Position.X, 1-state.Position.Y); write {
					case "velocity":
						require(b, w.SetVelocity(walkers[k], spatial.V(1-state.Velocity.X, 0)))
					case "teleport":
						require(b, w.Teleport(walkers[k], across, 0))
					default:
						require(b, w.Remove(walkers[k]))
						walkers[k] = spawn(b, sim, pebble(across))
					}
				}
				all := func(do ...func(int)) {
					for k := range walkers {
						for _, f := range do {
							f(k)
						}
					}
				}
				reportRatio(b, "two-loops/op", func() { all(ask, change) }, func() { all(ask); all(change) })
			})
		}
	}
}

// BenchmarkSceneryInACrowd times rays at the walls, among 100,000 discs and among 1,000.
func BenchmarkSceneryInACrowd(b *testing.B) {
	asks := func(bodies int) func() {
		sim, step := underWay(b, "pile", bodies, 0, nil)
		return func() {
			if sim.World().Steps() < 200 {
				step()
			}
			for x := range 100_000 {
				require(b, errOf(sim.CastRay(systems.Ray{From: spatial.V(float64(x%4), 5), To: spatial.V(0, -5)}, systems.QueryFilter{NoDynamic: true})))
			}
		}
	}
	large, small := asks(100_000), asks(1000)
	for range 80 {
		large()
		small()
	}
	reportRatio(b, "small/op", large, small)
}

func load(b *testing.B, text string) *systems.Sim {
	b.Helper()
	s, err := scene.Read(strings.NewReader(text), "bench.yaml", scene.Options{})
	require(b, err)
	b.Cleanup(s.Sim.Close)
	return s.Sim
}

// BenchmarkSleepers has one small thing go on far from a bed that sleeps, and then from one ten times as large.
func BenchmarkSleepers(b *testing.B) {
	for name, active := range map[string]string{
		"ball":    "  - {position: [-100, 3], material: rubber, shapes: [{type: circle, radius: 0.5}]}",
		"paddle":  "  - {position: [-200, 5], type: kinematic, angular_velocity: 1, shapes: [{type: box, size: [4, 0.5]}]}",
		"emitter": "emitters: [{region: {min: [-305, 5], max: [-300, 8]}, rate: 60, radius: 0.2}]\nsinks: [{region: {min: [-310, -50], max: [-290, 0]}}]",
	} {
		b.Run(name, func(b *testing.B) {
			bed := func(sleepers int) func() {
				sim := load(b, fmt.Sprintf(`version: 1
parameters: {n: %d, w: n/3*1.05+0.01}
gravity: [0, -9.81]
materials: {rubber: {restitution: 1, friction: 0}}
fills: [{region: {min: [0, 0], max: [w, 9]}, count: n, radius: 0.5, pattern: square}]
bodies:
  - {type: static, shapes: [{type: chain, points: [[0, 9], [0, 0], [w, 0], [w, 9]]}]}
  - {type: static, shapes: [{type: segment, a: [-110, 0], b: [-90, 0]}]}
%s
`, sleepers, active))
				ticks(b, sim, 200, nil)()
				return ticks(b, sim, 100, nil)
			}
			reportRatio(b, "tenths/op", bed(300_000), bed(30_000))
		})
	}
}

// BenchmarkManyOfAThing loads and runs a row of 1,000 cells, and one of 100. Each has a fill, an emitter, a sensor and a sink.
func BenchmarkManyOfAThing(b *testing.B) {
	row := func(cells int) string {
		var lists [4]strings.Builder
		for k := range cells {
			x := 20 * k
			fmt.Fprintf(&lists[0], "  - {region: {min: [%d, 0], max: [%d, 10]}, radius: 0.5}\n", x, x+10)
			fmt.Fprintf(&lists[1], "  - {region: {min: [%d, 11], max: [%d, 13]}, radius: 0.5, rate: 30}\n", x, x+10)
			fmt.Fprintf(&lists[2], "  - {name: gate%d, type: static, position: [%d, -1], shapes: [{type: box, size: [10, 1], sensor: true}]}\n", k, x+5)
			fmt.Fprintf(&lists[3], "  - {region: {min: [%d, -20], max: [%d, -2]}}\n", x, x+10)
		}
		return fmt.Sprintf("version: 1\ngravity: [0, -9.81]\nfills:\n%semitters:\n%sbodies:\n%ssinks:\n%s", &lists[0], &lists[1], &lists[2], &lists[3])
	}
	many, few := row(1000), row(100)
	b.Run("load", func(b *testing.B) { reportRatio(b, "tenths/op", func() { load(b, many) }, func() { load(b, few) }) })
	b.Run("run", func(b *testing.B) {
		reportRatio(b, "tenths/op", ticks(b, load(b, many), 60, nil), ticks(b, load(b, few), 60, nil))
	})
}

// BenchmarkSmallWorld weighs a world of five bodies that has been stepped, with a clone to go back to.
func BenchmarkSmallWorld(b *testing.B) {
	const worlds = 1000
	pool, heap := sharedPool(b), func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	for b.Loop() {
		before, sims, starts := heap(), make([]*systems.Sim, worlds), make([]*systems.Sim, worlds)
		for i := range sims {
			sims[i] = cart(b, pool)
			starts[i] = clone(b, sims[i])
		}
		for range 60 {
			require(b, pool.Step(sims, tick))
		}
		b.ReportMetric((heap()-before)/worlds/1000, "KB/world")
		runtime.KeepAlive([][]*systems.Sim{sims, starts})
	}
}

// cart is a floor, a box on two driven wheels, and a pole that is hinged to it.
func cart(b *testing.B, pool *systems.Pool) *systems.Sim {
	b.Helper()
	sim, err := systems.New(ecs.NewWorld(), systems.Config{Gravity: spatial.V(0, -10), Pool: pool})
	require(b, err)
	spawn(b, sim, ecs.Body{Type: ecs.Static, Position: spatial.V(0, -0.5), Colliders: ecs.Solid(spatial.Box(100, 1))})
	box := spawn(b, sim, ecs.Body{Position: spatial.V(0, 0.8), Colliders: ecs.Solid(spatial.Box(2, 0.4))})
	pole := spawn(b, sim, ecs.Body{Position: spatial.V(0, 2), Colliders: ecs.Solid(spatial.Box(0.1, 2))})
	require(b, errOf(sim.World().AddJoint(ecs.Joint{Kind: ecs.Hinge, A: box, B: pole, Anchor: ecs.Some(spatial.V(0, 1))})))
	for _, x := range []float64{-1, 1} {
		require(b, errOf(sim.World().AddJoint(ecs.Joint{Kind: ecs.Hinge, A: box, B: spawn(b, sim, pebble(spatial.V(x, 0.45))), MotorSpeed: 1, MotorMax: 10})))
	}
	return sim
}
