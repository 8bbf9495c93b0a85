package scene

import (
	"cmp"
	"errors"

	"github.com/scree2d/scree/ecs"
)

// A load is a steady force and torque, as on a piston that keeps a pressure.
type load struct {
	Body   ecs.Entity
	Force  pair
	Torque float64
}

func (b *builder) addLoad(l load, on ecs.Type) error {
	if on != ecs.Dynamic {
		return errors.New("only a dynamic body feels a force or a torque; hold it with a slider or a hinge instead")
	}
	b.plan.Loads = append(b.plan.Loads, l)

	// Applying it and taking it back shows a fault now, and not at the first step.
	if err := l.apply(b.world, 1); err != nil {
		return err
	}
	return l.apply(b.world, -1)
}

func (l load) apply(w *ecs.World, sign float64) error {
	return cmp.Or(w.ApplyForce(l.Body, l.Force.vec().Scale(sign)), w.ApplyTorque(l.Body, sign*l.Torque))
}

func (s *script) push(w *ecs.World) error {
	for _, l := range s.Loads {
		if !w.IsBody(l.Body) {
			continue
		}
		if err := l.apply(w, 1); err != nil {
			return err
		}
	}
	return nil
}
