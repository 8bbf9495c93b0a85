package pool

import (
	"sync"
	"sync/atomic"
)

// A Bell lets workers wait for each other. One that has waited long goes to sleep, because what it
// waits for may be a thread that needs its core. The zero value is ready.
type Bell struct {
	sleepers atomic.Int32
	mu       sync.Mutex
	rung     sync.Cond
}

// Await returns once ready does. Whoever makes that true must then call Ring.
func (b *Bell) Await(ready func() bool) {
	for range spins / 2 {
		if ready() {
			return
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rung.L == nil {
		b.rung.L = &b.mu
	}
	b.sleepers.Add(1)
	for !ready() {
		b.rung.Wait()
	}
	b.sleepers.Add(-1)
}

// Ring has those that sleep look again.
func (b *Bell) Ring() {
	if b.sleepers.Load() > 0 {
		b.mu.Lock()
		b.rung.Broadcast()
		b.mu.Unlock()
	}
}
