package systems

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/scree2d/scree/internal/pool"
	"github.com/scree2d/scree/internal/store"
)

// A Pool is workers that many Sims share, through [Config.Pool]. While it serves one call,
// another runs on its caller's goroutine alone.
type Pool struct {
	pool *pool.Pool

	mu     sync.Mutex // guards the rest, for Step
	sims   []*Sim
	dt     float64
	errs   []error
	stepAt func(i, worker int)
}

// NewPool returns a pool of some workers, the caller included; zero means one for each core.
//
// With a nil start it runs them on goroutines of its own. A host that owns its goroutines passes
// a function that runs loop on one of them and does not wait; loop returns when the pool is closed.
func NewPool(workers int, start func(loop func())) (*Pool, error) {
	if workers < 0 {
		return nil, fmt.Errorf("new pool: %w", store.Invalid("the number of workers is negative"))
	}
	p := &Pool{pool: pool.New(cmp.Or(workers, runtime.GOMAXPROCS(0)), start)}
	p.stepAt = func(i, _ int) {
		if err := p.sims[i].Step(p.dt); err != nil {
			p.errs[i] = fmt.Errorf("world %d: %w", i, err)
		}
	}
	return p, nil
}

// Step steps distinct Sims by dt, many at once. One that fails does not stop the others,
// and the result joins their errors. Their systems must not call it.
func (p *Pool) Step(sims []*Sim, dt float64) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer func() {
		p.sims = nil
		repanic(recover())
	}()
	if err := checkDistinct(sims); err != nil {
		return err
	}
	p.sims, p.dt, p.errs = sims, dt, append(p.errs[:0], make([]error, len(sims))...)
	p.pool.Run(len(sims), p.stepAt)
	return errors.Join(p.errs...)
}

func checkDistinct(sims []*Sim) error {
	for _, s := range sims {
		if s != nil {
			s.listed = false
		}
	}
	for i, s := range sims {
		if s == nil || s.listed {
			return fmt.Errorf("step world %d: %w", i, store.Invalid("the Sim is nil, or listed twice"))
		}
		s.listed = true
	}
	return nil
}

// Close stops the workers. Sims that use the pool go on without them.
func (p *Pool) Close() { p.pool.Close() }
