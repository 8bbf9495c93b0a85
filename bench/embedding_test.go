package bench

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// Each benchmark here takes turns between a job and its yardstick, and reports the ratio of their times.

func require(b *testing.B, err error) { //nolint:thelper // Helper would cost more than much of what is timed
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

// underWay returns a workload after its first two seconds, and a function that steps it.
func underWay(b *testing.B, name string, bodies int, events systems.EventKinds, pool *systems.Pool) (*systems.Sim, func()) {
	b.Helper()
	workload, err := Find(name)
	require(b, err)
	world, setup, err := workload.Build(bodies, 1)
	require(b, err)
	config := setup.Config()
	config.Events, config.Pool = events, pool
	sim, err := systems.New(world, config)
	require(b, err)
	b.Cleanup(sim.Close)
	step := func() { require(b, sim.Step(setup.Dt)) }
	for world.Time() < 2 {
		step()
	}
	return sim, step
}

func reportRatio(b *testing.B, unit string, job, yardstick func()) {
	b.Helper()
	var spent [2]time.Duration
	job()
	yardstick()
	for b.Loop() {
		for i, run := range [...]func(){yardstick, job} {
			start := time.Now()
			run()
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1].Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), unit)
}

func sharedPool(b *testing.B) *systems.Pool {
	b.Helper()
	pool, err := systems.NewPool(0, nil)
	require(b, err)
	b.Cleanup(pool.Close)
	return pool
}

// warm is kept out of line, since two copies of so short a loop differ twofold by their alignment alone.
//
//go:noinline
func warm(values []float64) {
	for i := range values {
		values[i]++
	}
}

func BenchmarkColumnPass(b *testing.B) {
	sim, _ := underWay(b, "pile", 100_000, 0, nil)
	world, bare := sim.World(), make([]float64, sim.World().BodyCount())
	heat, err := ecs.Register[float64](world, "heat")
	require(b, err)
	reportRatio(b, "bare-loops/op", func() {
		world.Each(func(c ecs.Chunk) {
			values, _ := heat.Column(c)
			warm(values)
		})
	}, func() { warm(bare) })
}

func BenchmarkStirWithContactEvents(b *testing.B) {
	pool := sharedPool(b)
	_, with := underWay(b, "stir", 100_000, systems.ContactEvents, pool)
	_, without := underWay(b, "stir", 100_000, 0, pool)
	reportRatio(b, "steps/op", with, without)
}

func BenchmarkNeighborLists(b *testing.B) {
	sim, step := underWay(b, "pile", 100_000, 0, nil)
	var neighbors systems.Neighbors
	reportRatio(b, "steps/op", func() { require(b, sim.FindNeighbors(&neighbors, 1.5, systems.QueryFilter{})) }, step)
}

func BenchmarkShortRays(b *testing.B) {
	sim, step := underWay(b, "pile", 100_000, 0, nil)
	var rays []systems.Ray // one of 2 m from each body
	sim.World().Each(func(c ecs.Chunk) {
		for _, p := range c.Position {
			rays = append(rays, systems.Ray{From: p, To: p.Add(spatial.V(2, 0).Rotate(float64(len(rays))))})
		}
	})
	hits := make([]systems.Hit, 0, len(rays))
	reportRatio(b, "steps/op", func() {
		_, err := sim.CastRayBatch(hits, rays, systems.QueryFilter{})
		require(b, err)
	}, step)
}

func BenchmarkClone(b *testing.B) {
	sim, step := underWay(b, "pile", 100_000, 0, nil)
	reportRatio(b, "steps/op", func() {
		_, err := sim.Clone()
		require(b, err)
	}, step)
}

func BenchmarkSave(b *testing.B) {
	sim, step := underWay(b, "pile", 100_000, 0, nil)
	var file bytes.Buffer
	reportRatio(b, "steps/op", func() {
		file.Reset()
		require(b, sim.Save(&file))
	}, step)
}

func BenchmarkManyWorlds(b *testing.B) {
	pool, sims := sharedPool(b), make([]*systems.Sim, 2000)
	_, step := underWay(b, "pile", 100_000, 0, pool)
	for i := range sims {
		sims[i], _ = underWay(b, "pile", 50, 0, pool)
	}
	reportRatio(b, "steps/op", func() { require(b, pool.Step(sims, 1.0/60)) }, step)
}

// BenchmarkGravitation times whole steps of a disc of stars, against those of a tenth as many.
func BenchmarkGravitation(b *testing.B) {
	galaxy := func(b *testing.B, stars int, pool *systems.Pool) func() {
		world, random := ecs.NewWorld(), rand.New(rand.NewPCG(1, 0))
		for range stars {
			at := spatial.V(10*math.Sqrt(float64(stars)*random.Float64()), 0).Rotate(2 * math.Pi * random.Float64())
			_, err := world.Spawn(ecs.Body{Position: at, Mass: 1})
			require(b, err)
		}
		sim, err := systems.New(world, systems.Config{Fields: []systems.Field{systems.Gravitation{G: 1, Softening: 1}}, Pool: pool})
		require(b, err)
		return func() { require(b, sim.Step(1.0/60)) }
	}
	for _, stars := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(stars), func(b *testing.B) {
			pool := sharedPool(b)
			reportRatio(b, "tenths/op", galaxy(b, stars, pool), galaxy(b, stars/10, pool))
		})
	}
}
