package trial

import (
	"fmt"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// launch spawns a ship and its cargo.
func (s *scene) launch() {
	unit := s.length / s.time
	velocity := s.within(pick(s.dice, 0.0, 30, 300, 3000) * unit)
	for k := range s.columns * s.columns {
		b := s.body(s.cellAt(k))
		b.Velocity, b.GravityScale, b.LinearDrag, b.AngularDrag = velocity.Add(s.within(10*unit)), ecs.Optional[float64]{}, 0, 0
		s.bodies = append(s.bodies, must(s.world.Spawn(b)))
	}
	var hull []spatial.Shape
	for _, out := range []spatial.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		hull = append(hull, spatial.Box(s.length, 2*(s.half+s.length)).Rotated(out.Angle()).Translated(out.Scale(s.half+s.length/2)))
	}
	s.box = must(s.world.Spawn(ecs.Body{
		Velocity: velocity.Add(s.within(10 * unit)), AngularVelocity: s.between(-1, 1) / s.time,
		Mass: s.spread(0.3, 10) * s.world.Totals().Mass, Colliders: ecs.Solid(hull...),
	}))
	s.cruise, s.heat = s.motion()
}

// motion returns the velocity of the centre of mass, and the kinetic energy about that.
func (s *scene) motion() (spatial.Vec, float64) {
	totals := s.world.Totals()
	v := totals.Momentum.Scale(1 / totals.Mass)
	return v, totals.KineticEnergy() - float64(totals.Momentum.Dot(v)/2)
}

// checkShip sees that what happens on board neither steers the whole, beyond float32's rounding, nor makes energy.
func (p *play) checkShip() error {
	v, heat := p.motion()
	off := v.Sub(p.cruise.Add(p.sim.Config().Gravity.Scale(p.world.Time()))).Len()
	if !(off <= 1e-4*(p.cruise.Len()+10*p.length/p.time)) {
		return fmt.Errorf("%w: %.3g lengths in a unit of time", ErrMomentum, off*p.time/p.length)
	}
	if !(heat <= (1+energyAllowance)*p.heat) {
		return fmt.Errorf("%w: a gain of %.3g%%", ErrEnergy, 100*(heat/p.heat-1))
	}
	return nil
}
