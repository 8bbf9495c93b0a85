package scene

import (
	"fmt"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

type sink struct {
	place
	Name    string `json:"name" doc:"of its counts; sink1, sink2 and so on if left out"`
	Region  region `json:"region" need:"all" doc:"a dynamic body whose position is here is removed"`
	Outside bool   `json:"outside" doc:"removes what is outside the region instead"`
}

func (b *builder) addSink(s *sink) error {
	plan := b.plan
	if s.Name == "" {
		s.Name = fmt.Sprint("sink", len(plan.Sinks)+1)
	}
	if slices.ContainsFunc(plan.Counts, func(c Count) bool { return c.Name == s.Name }) {
		return fmt.Errorf("another sink or sensor is named %q; rename one", s.Name)
	}
	plan.Counts = slices.Insert(plan.Counts, len(plan.Sinks), Count{Name: s.Name})
	plan.Sinks = append(plan.Sinks, *s)
	return s.Region.check()
}

// A lookup finds a script's sinks by place, and its sensors by entity. It is never changed, so clones share it.
type lookup struct {
	inside  bvh.Tree // of the sinks that take what is in their regions
	outside []int32
	sensors map[ecs.Entity]int
}

func (s *script) lookUp() *lookup {
	if s.lookup != nil {
		return s.lookup
	}
	l := &lookup{sensors: make(map[ecs.Entity]int, len(s.Sensors))}
	for k := range s.Sinks {
		if s.Sinks[k].Outside {
			l.outside = append(l.outside, int32(k))
		} else {
			box := s.Sinks[k].Region.bounds()
			l.inside.Add(box.Grow(float64(1e-9*(box.Min.Len()+box.Max.Len()))), int32(k))
		}
	}
	l.inside.Grow()
	for k, e := range slices.Backward(s.Sensors) {
		l.sensors[e] = k
	}
	s.lookup = l
	return l
}

// sinkAt returns the first sink that takes a body at p, or one past the last.
func (s *script) sinkAt(l *lookup, p spatial.Vec) int32 {
	first := int32(len(s.Sinks))
	try := func(k int32) bool {
		if k < first && s.Sinks[k].Region.holds(p, 0) != s.Sinks[k].Outside {
			first = k
		}
		return true
	}
	for _, k := range l.outside {
		try(k)
	}
	l.inside.Each(spatial.Rect{Min: p, Max: p}, try)
	return first
}

// drain looks at the bodies that are awake, and at the sleepers that have changed since it last did.
func (s *script) drain(world *ecs.World) error {
	if len(s.Sinks) == 0 {
		return nil
	}
	var rows []int
	w, l := store.Of(world), s.lookUp()
	look := func(row int) {
		if int(s.sinkAt(l, w.Position[row])) < len(s.Sinks) {
			rows = append(rows, row)
		}
	}
	for row := range w.Awake.Rows {
		look(row)
	}
	if w.Edits.Holds(s.drained) {
		for index := range w.Edits.Since(s.drained) {
			if row := w.BodyAt(index); row >= 0 && w.Sleepers.Has(row) {
				look(row)
			}
		}
	} else {
		for row := range w.Sleepers.Rows {
			look(row)
		}
	}
	s.drained = w.Edits.Now()
	slices.Sort(rows)
	var gone []ecs.Entity
	for _, row := range slices.Compact(rows) {
		gone = append(gone, ecs.Entity(w.Entity[row]))
		s.Counts[s.sinkAt(l, w.Position[row])].add(w.Mass[row])
	}
	return world.Remove(gone...)
}

func (s *script) countVisitors(sim *systems.Sim) {
	for _, event := range sim.Events().Sensors {
		if k, counts := s.lookUp().sensors[event.Sensor]; event.Entered && counts {
			if visitor, err := sim.World().Body(event.Visitor); err == nil && visitor.Type == ecs.Dynamic {
				s.Counts[len(s.Sinks)+k].add(visitor.Mass)
			}
		}
	}
}

func (c *Count) add(mass float64) { c.Bodies, c.Mass = c.Bodies+1, c.Mass+mass }
