package ecs

import (
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Period is the box that a world repeats. On an axis that repeats, every
// body's position is kept from Min up to, but not including, Min + Size.
type Period struct {
	Min  spatial.Vec // m
	Size spatial.Vec // m; zero on an axis that does not repeat
}

// Nearest returns the shortest offset that is d plus whole periods: the way from
// a to the nearest image of b is Nearest(b.Sub(a)).
func (p Period) Nearest(d spatial.Vec) spatial.Vec { return store.Period(p).Nearest(d) }

// Period returns the world's period, which is zero if it does not repeat.
func (w *World) Period() Period { return Period(w.store().Period) }

// SetPeriod changes the period, wraps all bodies into it and wakes them.
// Wrap counts go on along an axis that still repeats. A joint across a seam
// that moves or goes is left stretched, so teleport its bodies together.
func (w *World) SetPeriod(p Period) (err error) {
	defer place(&err, "set period")
	s, err := w.rearrange()
	if err := first(err, store.Period(p).Check()); err != nil {
		return err
	}
	if p != w.Period() {
		s.SetPeriod(store.Period(p))
	}
	return nil
}
