package trial

import (
	"fmt"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A host keeps a copy of a town's bodies, from what a tracker tells it alone.
type host struct {
	tracked *ecs.World
	tracker *ecs.Tracker
	mirror  map[ecs.Entity]ecs.State
	saved   *systems.Sim
}

// wander plays some steps that never happened, and rolls them back.
func (p *play) wander(step int) {
	if p.saved == nil {
		p.saved = must(p.sim.Clone())
	}
	try(p.saved.Restore(p.sim))
	other := *p.scene
	other.dice, other.bodies, other.props = newDice(uint64(step), 5), slices.Clone(p.bodies), slices.Clone(p.props)
	for range step % 5 {
		other.edit()
		try(p.sim.Step(other.dt))
		other.ask(other.dice, p.sim)
		p.follow()
	}
	try(p.sim.Restore(p.saved))
}

// ask makes some random queries, and returns a digest of the answers.
func (s *scene) ask(d dice, sim *systems.Sim) (digest float64) {
	var hits []systems.Hit
	for range pick(d, 0, 1, 3, 60) {
		at := spatial.V(d.between(-s.half, s.half), d.between(0, 4)-s.half)
		filter := systems.QueryFilter{NoDynamic: d.oneIn(4)}
		hits = append(hits, must(sim.CastRay(systems.Ray{From: at, To: at.Add(d.within(pick(d, 3.0, 100)))}, filter)))
		hits = must(sim.Nearest(must(sim.OverlapCircle(hits, at, 2, filter)), at, 2, 10, filter))
	}
	for i, h := range hits {
		digest += float64(float64(i+1) * (float64(uint32(h.Entity)) + h.Distance))
	}
	return digest
}

func (p *play) follow() {
	if p.tracked != p.world {
		p.tracked, p.tracker, p.mirror = p.world, p.world.NewTracker(), map[ecs.Entity]ecs.State{}
	}
	c := p.tracker.Changes()
	for _, e := range c.Removed {
		delete(p.mirror, e)
	}
	for _, e := range slices.Concat(c.Spawned, c.Moved, c.Remade) {
		p.mirror[e] = must(p.world.State(e))
	}
}

// checkTown holds what is kept from step to step against what is worked out anew.
func (p *play) checkTown() error {
	w, last := p.world, &p.outcomes[len(p.outcomes)-1]
	last.answers = p.ask(newDice(w.Steps(), 6), p.sim)
	if w.Steps()%8 != 0 {
		return nil
	}
	if fresh := must(systems.New(w.Clone(), systems.Config{Workers: 1})); p.ask(newDice(w.Steps(), 6), fresh) != last.answers {
		return fmt.Errorf("%w: queries have other answers than in a new world", ErrMissed)
	}
	if p.follow(); len(p.mirror) != w.BodyCount() {
		return fmt.Errorf("%w: the tracker knows %d of %d bodies", ErrMissed, len(p.mirror), w.BodyCount())
	}
	for _, e := range p.bodies {
		if p.mirror[e] != must(w.State(e)) {
			return fmt.Errorf("%w: the tracker did not tell of %v", ErrMissed, e)
		}
		last.answers += must(p.sim.ContactForce(e)).Y
		if err := p.checkContacts(e); err != nil {
			return err
		}
	}
	return nil
}

// checkContacts asks that a sleeper rest on something, and that an awake body have a contact with each that it is well into.
func (p *play) checkContacts(e ecs.Entity) error {
	b, contacts := must(p.world.Body(e)), slices.Collect(p.sim.ContactsOf(e))
	if p.world.Asleep(e) {
		if len(contacts)+len(p.world.JointsOf(e)) == 0 {
			return fmt.Errorf("%w: %v sleeps in the air", ErrMissed, e)
		}
		return nil
	}
	filter := systems.QueryFilter{Except: e, NoStatic: true, NoKinematic: true}
	for _, hit := range must(p.sim.OverlapShape(nil, b.Colliders[0].Shape, b.Position, b.Angle, filter)) {
		slow := must(p.world.State(hit.Entity)).Velocity.Len()+b.Velocity.Len() < 5
		if slow && hit.Distance < -0.1 && !slices.ContainsFunc(contacts, func(c systems.Contact) bool { return c.A == hit.Entity }) {
			return fmt.Errorf("%w: %v is %.3g into %v, with no contact", ErrMissed, e, -hit.Distance, hit.Entity)
		}
	}
	return nil
}
