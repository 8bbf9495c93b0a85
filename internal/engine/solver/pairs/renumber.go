package pairs

import (
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Renaming is a contact that has begun under one key, and goes on under another.
type Renaming struct{ From, To model.Key }

// Renumber follows the world's Renumberings in all that is saved by name or shelved, and appends the contacts that have begun.
// It calls orphaned with the bodies of each shelved pair that has lost a collider.
func (p *Table) Renumber(renamed []Renaming, orphaned func(store.Entity)) []Renaming {
	w := p.model.World
	renumber := func(s *Saved) {
		before := s.Key
		for _, n := range [...]*model.Name{&s.A, &s.B} {
			if r := w.RenumberingOf(n.Entity); r != nil {
				n.Collider, n.Part = r.Apply(n.Collider, n.Part)
			}
		}
		if s.touching && (s.A.Collider != before.A.Collider || s.B.Collider != before.B.Collider) {
			renamed = append(renamed, Renaming{before, s.Key})
		}
	}
	for i := range p.saved {
		renumber(&p.saved[i])
	}
	for i := range p.Shelf.held {
		if h := &p.Shelf.held[i]; !h.taken {
			p.Shelf.notePoses(h.Key, w)
			if renumber(&h.Saved); min(h.A.Collider, h.B.Collider) < 0 {
				orphaned(h.A.Entity)
				orphaned(h.B.Entity)
			}
		}
	}
	return renamed
}
