package trial

import (
	"fmt"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/systems"
)

// A Ledger pairs the events of a Sim's steps. The zero value has seen none.
type Ledger struct {
	Renumbered bool // colliders may change their indexes, so two visits may be open under one

	contacts map[systems.Pair]int // a chain or a period may give one pair several
	visits   map[systems.Pair]int
	asleep   map[ecs.Entity]bool
}

// Note takes one step's events, and reports an end that had no beginning.
func (l *Ledger) Note(events systems.Events) error {
	if l.contacts == nil {
		l.contacts, l.visits, l.asleep = map[systems.Pair]int{}, map[systems.Pair]int{}, map[ecs.Entity]bool{}
	}
	for _, e := range events.Contacts {
		if count(l.contacts, e.Pair, e.Began) < 0 {
			return fmt.Errorf("%w: contact %v ended but had not begun", ErrEvents, e.Pair)
		}
	}
	for _, e := range events.Sensors {
		pair := systems.Pair{A: e.Sensor, B: e.Visitor, ColliderA: e.SensorCollider, ColliderB: e.VisitorCollider}
		if n := count(l.visits, pair, e.Entered); n < 0 || n > 1 && !l.Renumbered {
			return fmt.Errorf("%w: visit %v is open %d times", ErrEvents, pair, n)
		}
	}
	for _, e := range events.Sleeps {
		if l.asleep[e.Entity] == e.Asleep {
			return fmt.Errorf("%w: %v was told twice", ErrEvents, e)
		}
		l.asleep[e.Entity] = e.Asleep
	}
	return nil
}

func count(open map[systems.Pair]int, pair systems.Pair, begins bool) int {
	n := open[pair] - 1
	if begins {
		n += 2
	}
	if open[pair] = n; n == 0 {
		delete(open, pair)
	}
	return n
}

// Settle removes all bodies, takes a step of dt, and reports a beginning that got no end.
func (l *Ledger) Settle(sim *systems.Sim, dt float64) error {
	var all []ecs.Entity
	sim.World().Each(func(c ecs.Chunk) { all = append(all, c.Entity...) })
	if err := sim.World().Remove(all...); err != nil {
		return err
	}
	if err := sim.Step(dt); err != nil {
		return err
	}
	if err := l.Note(sim.Events()); err != nil {
		return err
	}
	if len(l.contacts)+len(l.visits) > 0 {
		return fmt.Errorf("%w: %d contacts and %d visits never ended", ErrEvents, len(l.contacts), len(l.visits))
	}
	return nil
}
