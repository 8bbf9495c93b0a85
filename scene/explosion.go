package scene

import "github.com/scree2d/scree/ecs"

type explosion struct {
	place
	Time    float64 `json:"time" is:"nonnegative" doc:"s; it goes off at the nearest start of a step"`
	Center  pair    `json:"center" doc:"m"`
	Impulse float64 `json:"impulse" need:"all" doc:"N·s on each body within the core"`
	Core    float64 `json:"core" is:"nonnegative" doc:"m, from which the impulse falls in a straight line"`
	Radius  float64 `json:"radius" need:"all" is:"positive" doc:"m, at which it is nothing"`
}

func (x *explosion) strike(w *ecs.World) error {
	return w.Explode(ecs.Explosion{Center: x.Center.vec(), Impulse: x.Impulse, Core: x.Core, Radius: x.Radius})
}

func (b *builder) addExplosion(x *explosion) error {
	b.plan.Explosions = append(b.plan.Explosions, *x)
	return x.strike(ecs.NewWorld())
}

func (s *script) explode(w *ecs.World, dt float64) error {
	for i := range s.Explosions {
		x := &s.Explosions[i]
		if due := x.Time + float64(dt/2); w.Time() <= due && due < w.Time()+dt {
			if err := x.strike(w); err != nil {
				return err
			}
		}
	}
	return nil
}
