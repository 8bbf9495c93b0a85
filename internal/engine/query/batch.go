package query

import (
	"sync"

	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/store"
)

// blockSize is how many rays or bodies make one task.
const blockSize = 512

func blocks(n int) int { return (n + blockSize - 1) / blockSize }

// block returns the part of s that task i covers.
func block[T any](s []T, i int) []T { return s[i*blockSize : min((i+1)*blockSize, len(s))] }

// A job is one call's bulk work: neighbour lists, rays, or else the nearest walls.
type job struct {
	index  *Index
	world  *store.World
	filter Filter
	rays   []Ray
	hits   []Hit
	within float64
	lists  *Neighbors
}

func (j *job) run(task, _ int) {
	if j.lists != nil {
		j.lists.search(task)
		return
	}
	hits := block(j.hits, task)
	for i := range hits {
		row := task*blockSize + i
		if j.rays != nil {
			hits[i] = j.index.CastRay(j.world, j.rays[row], &j.filter)
			continue
		}
		hits[i] = Hit{}
		if p, ok := placed(j.world, row); ok && j.world.State[row].Flags.Free() {
			j.index.Nearest(j.world, hits[i:i:i+1], p, 1, j.within, &j.filter)
		}
	}
}

// A batch lends the workers to one job at a time.
type batch struct {
	mutex sync.Mutex
	job   job
	task  func(i, worker int) // job.run, bound once so that a call allocates nothing
}

// run does a job on the workers, or on the caller's goroutine if they are taken.
func (b *batch) run(workers *pool.Pool, tasks int, j job) {
	if !b.mutex.TryLock() {
		for i := range tasks {
			j.run(i, 0)
		}
		return
	}
	defer b.mutex.Unlock()
	if b.task == nil {
		b.task = b.job.run
	}
	b.job = j
	workers.Run(tasks, b.task)
	b.job = job{}
}

// CastRayBatch sets hits[i] to the first hit of rays[i], in parallel.
func (x *Index) CastRayBatch(w *store.World, workers *pool.Pool, hits []Hit, rays []Ray, f *Filter) {
	x.batch.run(workers, blocks(len(rays)), job{index: x, world: w, filter: *f, rays: rays, hits: hits})
}

// NearestWalls sets hits[row] to the static or kinematic collider that is nearest to each dynamic body's position, in parallel.
func (x *Index) NearestWalls(w *store.World, workers *pool.Pool, hits []Hit, within float64, f Filter) {
	f.NoDynamic = true
	x.batch.run(workers, blocks(len(hits)), job{index: x, world: w, filter: f, within: within, hits: hits})
}
