// Package pool runs numbered tasks on worker goroutines.
//
// A run ends when its tasks are done, not when all workers arrive, so the caller
// alone can always finish and a slow worker delays only the task that it holds.
package pool

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// spins is how often an idle worker looks for work before it parks: long enough
// to bridge the serial parts of a step, since waking costs more than a tile.
const spins = 1 << 17

// A Pool is safe for concurrent use. A run that finds it busy, as a nested one does,
// runs on its caller alone.
type Pool struct {
	workers int
	busy    atomic.Bool
	task    func(i, worker int)
	failure atomic.Pointer[Panic]

	_       [64]byte
	open    atomic.Uint64 // the unclaimed tasks: first in the high half, end in the low
	pending atomic.Int64
	_       [64]byte

	done   Bell
	parked atomic.Int32
	wake   chan time.Time // when the call was made
	closed chan struct{}
	start  func(loop func())
	hired  sync.Once
	once   sync.Once
	exited sync.WaitGroup

	lending sync.Mutex
	spare   []any
}

// A Panic carries a task's panic to the caller of Run.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Unwrap returns the panic's value, if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// New returns a pool of the given size, its caller included. It hands each other worker's
// loop to start, which must run it on another goroutine; nil starts plain goroutines.
// Workers beyond the number of cores could only take turns, so they are left out.
func New(workers int, start func(loop func())) *Pool {
	workers = max(1, min(workers, runtime.GOMAXPROCS(0)))
	return &Pool{workers: workers, start: start, wake: make(chan time.Time, workers), closed: make(chan struct{})}
}

// hire starts the workers. It waits for the first run that can use them, which small worlds never make.
func (p *Pool) hire() {
	for id := 1; id < p.workers; id++ {
		// Made here, because its goroutine may first run many steps later, when nothing should allocate.
		w := &worker{Pool: p, id: id, alarm: time.NewTimer(0)}
		if p.start == nil {
			p.exited.Go(w.serve)
		} else {
			p.start(w.serve)
		}
	}
}

// Workers returns the bound on the worker numbers that tasks are given.
func (p *Pool) Workers() int { return p.workers }

// Close stops the workers. Later runs use their caller alone.
func (p *Pool) Close() {
	p.hired.Do(func() {})
	p.once.Do(func() { close(p.closed) })
	p.exited.Wait()
}

// Run calls task for each i below n and returns when all calls have. A nil pool has only its caller.
func (p *Pool) Run(n int, task func(i, worker int)) {
	if n < 2 || p == nil || p.workers == 1 || !p.busy.CompareAndSwap(false, true) {
		for i := range n {
			task(i, 0)
		}
		return
	}
	p.hired.Do(p.hire)
	p.task = task
	p.pending.Store(int64(n))
	p.open.Store(uint64(n))
	for range min(int(p.parked.Load()), n-1) {
		p.parked.Add(-1)
		p.wake <- time.Now()
	}
	p.drain(0)
	p.done.Await(func() bool { return p.pending.Load() == 0 })
	failure := p.failure.Swap(nil)
	p.task = nil
	p.busy.Store(false)
	if failure != nil {
		panic(failure)
	}
}

// drain claims tasks until none is left. Odd workers claim from the far end,
// so that a tile tends to stay in the same core's cache from run to run.
func (p *Pool) drain(worker int) (worked bool) {
	for {
		open := p.open.Load()
		first, end := open>>32, open&(1<<32-1)
		if first == end {
			return worked
		}
		i, rest := first, open+1<<32
		if worker%2 == 1 {
			i, rest = end-1, open-1
		}
		if p.open.CompareAndSwap(open, rest) {
			p.call(int(i), worker)
			worked = true
		}
	}
}

func (p *Pool) call(i, worker int) {
	defer func() {
		if value := recover(); value != nil {
			p.failure.CompareAndSwap(nil, &Panic{value, debug.Stack()})
		}
		if p.pending.Add(-1) == 0 {
			p.done.Ring()
		}
	}()
	p.task(i, worker)
}

// Borrow returns some scratch memory that a user of the pool has returned, or nil. Many small worlds so need only a few.
func (p *Pool) Borrow() (scratch any) {
	p.lending.Lock()
	defer p.lending.Unlock()
	if last := len(p.spare) - 1; last >= 0 {
		scratch, p.spare = p.spare[last], p.spare[:last]
	}
	return scratch
}

// Return keeps scratch memory for the next Borrow.
func (p *Pool) Return(scratch any) {
	p.lending.Lock()
	defer p.lending.Unlock()
	p.spare = append(p.spare, scratch)
}
