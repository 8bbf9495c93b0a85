package systems

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/query"
	"github.com/scree2d/scree/internal/engine/snapshot"
	"github.com/scree2d/scree/internal/engine/store"
)

// An alias is a contact or a visit whose collider has had another index since it began. It ends under the old one.
type alias struct{ now, began Pair }

// aliases are sorted.
type aliases []alias

func (p Pair) compare(q Pair) int {
	return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B), cmp.Compare(p.ColliderA, q.ColliderA), cmp.Compare(p.ColliderB, q.ColliderB))
}

func (a alias) compare(b alias) int { return cmp.Or(a.now.compare(b.now), a.began.compare(b.began)) }

// end returns the pair that something began as, and forgets it.
func (l *aliases) end(now Pair) Pair {
	at, found := slices.BinarySearchFunc(*l, now, func(a alias, p Pair) int { return a.now.compare(p) })
	if !found {
		return now
	}
	began := (*l)[at].began
	*l = slices.Delete(*l, at, at+1)
	return began
}

// rename takes some that have just changed, each with what it was called until now in place of began.
func (l *aliases) rename(changed []alias) {
	for i := range changed {
		changed[i].began = l.end(changed[i].began)
	}
	*l = append(*l, changed...)
	slices.SortFunc(*l, alias.compare)
}

func pairOfVisit(v query.Visit) Pair {
	return Pair{ecs.Entity(v.Sensor), ecs.Entity(v.Visitor), int(v.SensorCollider), int(v.VisitorCollider)}
}

// renumberVisits comes before the solver takes the world's renumberings.
func (s *Sim) renumberVisits() {
	if len(s.world.Renumberings) == 0 {
		return
	}
	apply := func(e store.Entity, collider *int32) {
		if r := s.world.RenumberingOf(e); r != nil {
			*collider, _ = r.Apply(*collider, 0)
		}
	}
	var changed []alias
	for i, was := range s.sensors.Visits {
		v := &s.sensors.Visits[i]
		apply(v.Sensor, &v.SensorCollider)
		if apply(v.Visitor, &v.VisitorCollider); *v != was {
			changed = append(changed, alias{pairOfVisit(*v), pairOfVisit(was)})
		}
	}
	slices.SortFunc(s.sensors.Visits, query.Visit.Compare)
	s.events.visitAliases.rename(changed)
}

func (s *Sim) renumberContacts() {
	var changed []alias
	for _, r := range s.solver.Report.Renamed {
		changed = append(changed, alias{pairOf(r.To), pairOf(r.From)})
	}
	if len(changed) > 0 {
		s.events.contactAliases.rename(changed)
	}
}

// writeAliases leaves the section out if there are none.
func writeAliases(out *snapshot.Writer, contacts, visits aliases) {
	if len(contacts)+len(visits) == 0 {
		return
	}
	out.Section("aliases")
	for _, list := range [...]aliases{contacts, visits} {
		writeList(out, list, func(a alias) {
			writePair(out, a.began)
			out.Uint32(uint32(a.now.ColliderA))
			out.Uint32(uint32(a.now.ColliderB))
		})
	}
}

func readAliases(f *snapshot.File) (contacts, visits aliases, _ error) {
	if !f.Has("aliases") {
		return nil, nil, nil
	}
	in := f.Section("aliases")
	for _, list := range [...]*aliases{&contacts, &visits} {
		*list = readList(in, pairBytes+8, func() alias {
			began := readPair(in)
			return alias{Pair{began.A, began.B, int(int32(in.Uint32())), int(int32(in.Uint32()))}, began}
		})
		slices.SortFunc(*list, alias.compare)
	}
	return contacts, visits, in.Close()
}
