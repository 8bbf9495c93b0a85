package systems

import (
	"cmp"
	"fmt"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Task is one chunk of bodies in a parallel loop. It is good until the callback returns.
type Task struct {
	ecs.Chunk

	number  int
	spawns  []spawn
	removes []ecs.Entity
}

type spawn struct {
	body ecs.Body
	then func(ecs.Entity)
}

// Spawn adds a body when the loop is over, and then calls then with it, unless that is nil.
// The body's colliders must stay as they are until then.
func (t *Task) Spawn(body ecs.Body, then func(ecs.Entity)) {
	t.spawns = append(t.spawns, spawn{body, then})
}

// Remove removes an entity when the loop is over, if it is still there.
func (t *Task) Remove(e ecs.Entity) { t.removes = append(t.removes, e) }

type loop struct {
	tasks []Task
	body  func(*Task)
	run   func(i, worker int)

	watches []store.Watch // by worker, in a loop that writes
}

// Each is [ecs.World.Each] on the Sim's workers. The callback may read the world, make queries,
// and write to its own chunk of a component; calls that change the world return [ecs.ErrBusy].
//
// What tasks remove and spawn is done afterwards, chunk by chunk, so the result does not depend
// on the number of workers. A body that cannot be spawned is left out, and is the error.
func (s *Sim) Each(read func(*Task)) error { return s.runLoop(read, false) }

// Write is like [Sim.Each], but the callback may write to its chunk's columns, as in [ecs.World.Write].
// It must not read what other tasks write, so a query returns [ecs.ErrBusy]. Make those before:
// with [Sim.FindNeighbors], say, or in a [Sim.Each] that leaves its answers in a component.
func (s *Sim) Write(write func(*Task)) error { return s.runLoop(write, true) }

// Reduce is [Sim.Each] with a result for each chunk. It merges those into start
// in the order of the chunks, so that even sums of floats are repeatable.
func Reduce[T any](s *Sim, start T, read func(*Task) T, merge func(sum, part T) T) (T, error) {
	if err := cmp.Or(s.available(), store.NotNil("a callback", read == nil || merge == nil)); err != nil {
		return start, fmt.Errorf("reduce: %w", err)
	}
	parts := make([]T, s.world.Chunks())
	if err := s.Each(func(t *Task) { parts[t.number] = read(t) }); err != nil {
		return start, err
	}
	for _, part := range parts {
		start = merge(start, part)
	}
	return start, nil
}

func (s *Sim) runLoop(body func(*Task), write bool) (err error) {
	if err := cmp.Or(s.available(), store.NotNil("the callback", body == nil)); err != nil {
		return fmt.Errorf("parallel loop: %w", err)
	}
	s.visit(body, write)
	// A callback of Spawn may start another loop, which must not reuse these tasks.
	tasks := s.loop.tasks
	s.loop.tasks = nil
	for k := range tasks {
		for _, e := range tasks[k].removes {
			if s.public.Alive(e) {
				err = cmp.Or(err, s.public.Remove(e))
			}
		}
		for _, sp := range tasks[k].spawns {
			e, failed := s.public.Spawn(sp.body)
			if err = cmp.Or(err, failed); failed == nil && sp.then != nil {
				sp.then(e)
			}
		}
	}
	s.loop.tasks = tasks
	return err
}

func (s *Sim) visit(body func(*Task), write bool) {
	l, w := &s.loop, s.world
	if l.run == nil {
		lend, _ := w.Lender.(func(*ecs.World, int) ecs.Chunk)
		l.run = func(k, worker int) {
			t := &l.tasks[k]
			t.Chunk, t.number, t.spawns, t.removes = lend(s.public, k), k, t.spawns[:0], t.removes[:0]
			if l.watches != nil {
				w.Watch(&l.watches[worker], k)
				defer w.Check(&l.watches[worker])
			}
			l.body(t)
		}
	}
	l.tasks, l.body, l.watches = grid.Resize(l.tasks, w.Chunks()), body, nil
	if write {
		l.watches = w.BeginWrite(s.pool.Workers())
		defer w.EndWrite()
	} else {
		w.BeginRead()
		defer w.EndRead()
	}
	w.Frozen = true
	defer func() {
		w.Frozen, l.body = false, nil
		repanic(recover())
	}()
	s.pool.Run(len(l.tasks), l.run)
}
