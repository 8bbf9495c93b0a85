package allocation

import (
	"runtime"
	"testing"
	"time"
)

func TestOneAllocationInManyCallsIsCounted(t *testing.T) {
	for _, size := range []int{1, 100, 1 << 20} {
		var kept []byte
		call := 0
		n := Count(50, func() {
			if call++; call == 1 || call == 30 {
				kept = make([]byte, size)
			}
		})
		if n != 1 || len(kept) != size {
			t.Errorf("%d allocations of %d bytes after the first call, want 1", n, size)
		}
	}
}

func TestAllocationsOnAnotherGoroutineAreCounted(t *testing.T) {
	ask, answer := make(chan int), make(chan []byte)
	defer close(ask)
	go func() {
		for size := range ask {
			answer <- make([]byte, size)
		}
	}()
	if n := Count(7, func() { ask <- 100; <-answer }); n != 7 {
		t.Errorf("%d allocations, want 7", n)
	}
}

func TestGoingToSleepIsNotCounted(t *testing.T) {
	alarm, never := time.NewTimer(0), make(chan int)
	if n := Count(5, func() {
		runtime.GC() // empties the runtime's spare entries for sleepers
		alarm.Reset(time.Millisecond)
		select {
		case <-alarm.C:
		case <-never:
		}
	}); n != 0 {
		t.Errorf("%d allocations", n)
	}
}
