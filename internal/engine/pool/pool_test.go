package pool

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scree2d/scree/internal/allocation"
)

// sized returns a pool that has all its workers, however few cores there are.
func sized(t *testing.T, workers int, start func(func())) *Pool {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	p := New(workers, start)
	t.Cleanup(p.Close)
	return p
}

func runsEachOnce(t *testing.T, p *Pool, n int) {
	t.Helper()
	calls := make([]int, n)
	p.Run(n, func(i, _ int) { calls[i]++ })
	for i, count := range calls {
		if count != 1 {
			t.Errorf("task %d of %d ran %d times", i, n, count)
		}
	}
}

func TestEachTaskRunsOnceAndNoWorkerRunsTwoAtOnce(t *testing.T) {
	for _, workers := range []int{1, 2, 5} {
		p, busy := sized(t, workers, nil), make([]atomic.Bool, workers)
		for n := range 100 {
			runsEachOnce(t, p, n)
		}
		p.Run(200, func(_, worker int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d is in two tasks", worker)
			}
			runtime.Gosched()
			busy[worker].Store(false)
		})
	}
}

func TestParkedWorkersAllJoinARun(t *testing.T) {
	const workers = 4
	p := sized(t, workers, nil)
	for range 3 {
		var met sync.WaitGroup
		met.Add(workers)
		p.Run(workers, func(int, int) { met.Done(); met.Wait() })
		for p.parked.Load() < workers-1 || len(p.wake) > 0 {
			runtime.Gosched()
		}
	}
}

func TestCallerFinishesAloneWhenWorkersNeverComeOrAreGone(t *testing.T) {
	hired := 0
	p := sized(t, 4, func(func()) { hired++ })
	if runsEachOnce(t, p, 1); hired != 0 {
		t.Error("a run of one task hired workers")
	}
	if runsEachOnce(t, p, 50); hired != 3 {
		t.Errorf("%d workers were hired, want 3", hired)
	}
	p = sized(t, 4, nil)
	runsEachOnce(t, p, 50)
	p.Close()
	runsEachOnce(t, p, 50)
}

func TestNestedAndConcurrentRunsFinish(t *testing.T) {
	p := sized(t, 3, nil)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() { p.Run(10, func(i, _ int) { runsEachOnce(t, p, i) }) })
	}
	callers.Wait()
}

func TestPanicReachesTheCallerAndThePoolGoesOn(t *testing.T) {
	p := sized(t, 3, nil)
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, io.EOF) {
			t.Errorf("recovered %v", err)
		}
		runsEachOnce(t, p, 20)
	}()
	p.Run(20, func(i, _ int) {
		if i == 19 {
			panic(io.EOF)
		}
	})
}

func TestRunAllocatesNothing(t *testing.T) {
	p := sized(t, 2, nil)
	if n := allocation.Count(100, func() { p.Run(8, func(int, int) {}) }); n != 0 {
		t.Errorf("%d allocations", n)
	}
}

func TestAWorkerThatStartsLateAllocatesNothing(t *testing.T) {
	var loops []func()
	p := sized(t, 3, func(loop func()) { loops = append(loops, loop) })
	runsEachOnce(t, p, 2)
	p.Close()
	if n := allocation.Count(1, func() { loops[0](); loops = loops[1:] }); n != 0 {
		t.Errorf("%d allocations", n)
	}
}

func TestCallerSleepsUntilASlowWorkerIsDone(t *testing.T) {
	p := sized(t, 2, nil)
	var met sync.WaitGroup
	met.Add(2)
	finished := false
	p.Run(2, func(_, worker int) {
		met.Done()
		met.Wait()
		for worker != 0 && !finished {
			finished = p.done.sleepers.Load() > 0
			runtime.Gosched()
		}
	})
	if !finished {
		t.Error("the run ended before its last task")
	}
}

func TestAWorkerThatKeepsLosingItsCoreRestsLongerEachTime(t *testing.T) {
	w := worker{Pool: sized(t, 2, nil), alarm: time.NewTimer(0)}
	w.Close()
	for want := shortestRest; want <= 2*longestRest; want *= 2 {
		if w.standAside(); w.rest != min(want, longestRest) {
			t.Fatalf("it rests for %v, want %v", w.rest, min(want, longestRest))
		}
		w.returned = time.Now().Add(time.Hour)
	}
}

// BenchmarkRun times a run in which every worker takes one empty task: the cost of a barrier.
func BenchmarkRun(b *testing.B) {
	p := New(runtime.GOMAXPROCS(0), nil)
	defer p.Close()
	var arrived atomic.Int32
	meet := func(int, int) {
		for arrived.Add(1); int(arrived.Load()) < p.Workers(); {
		}
	}
	for b.Loop() {
		arrived.Store(0)
		p.Run(p.Workers(), meet)
	}
}

func TestAWorkerBearsLosingAQuarterOfItsTimeButNotHalf(t *testing.T) {
	const slice = 3 * time.Millisecond
	for _, c := range []struct {
		running time.Duration
		bears   bool
	}{{3 * slice, true}, {slice, false}} {
		w, bears := &worker{}, true
		for range 100 {
			for range c.running / (evicted / 10) {
				w.bears(evicted / 10)
			}
			bears = w.bears(slice) && bears
		}
		if bears != c.bears {
			t.Errorf("losing %v after each %v: bears it is %v", slice, c.running, bears)
		}
	}
}
