package scene

import (
	"fmt"
	"slices"

	"github.com/scree2d/scree/ecs"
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

func (s *script) drain(w *ecs.World) error {
	if len(s.Sinks) == 0 {
		return nil
	}
	var gone []ecs.Entity
	w.Each(func(chunk ecs.Chunk) {
		for i, p := range chunk.Position {
			for k := range s.Sinks {
				if s.Sinks[k].Region.holds(p, 0) != s.Sinks[k].Outside && chunk.Type(i) == ecs.Dynamic && !chunk.Disabled(i) {
					gone = append(gone, chunk.Entity[i])
					s.Counts[k].add(chunk.Mass[i])
					break
				}
			}
		}
	})
	if gone == nil {
		return nil
	}
	return w.Remove(gone...)
}

func (s *script) countVisitors(sim *systems.Sim) {
	for _, event := range sim.Events().Sensors {
		if k := slices.Index(s.Sensors, event.Sensor); event.Entered && k >= 0 {
			if visitor, err := sim.World().Body(event.Visitor); err == nil && visitor.Type == ecs.Dynamic {
				s.Counts[len(s.Sinks)+k].add(visitor.Mass)
			}
		}
	}
}

func (c *Count) add(mass float64) { c.Bodies, c.Mass = c.Bodies+1, c.Mass+mass }
