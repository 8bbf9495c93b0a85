package ecs

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Bridge ties the entities of a host's own ECS, of type H, to bodies of a world.
//
// It keeps each host entity as a [Component] of its body. So the ties follow
// [World.Restore] and snapshots, and a body that is removed in any way loses its tie.
type Bridge[H comparable] struct {
	world  *World
	hosts  Component[H]
	bodies map[H]Entity // an index of hosts, checked on each use
	era    uint64       // the world's count of restores when the index was built
	doomed []Entity
}

// NewBridge returns a bridge that keeps its ties in the given component, which
// nothing else should write. It takes up the ties that are there already.
func NewBridge[H comparable](w *World, hosts Component[H]) (_ *Bridge[H], err error) {
	defer place(&err, "new bridge")
	if err := w.store().CheckMade(); err != nil {
		return nil, err
	}
	if _, _, ok := hosts.in(w.store()); !ok {
		return nil, store.Invalid("component %q is not registered with this world", hosts.name)
	}
	b := &Bridge[H]{world: w, hosts: hosts, bodies: map[H]Entity{}}
	b.reindex()
	return b, nil
}

func (b *Bridge[H]) reindex() {
	clear(b.bodies)
	b.era = b.world.store().Restores
	b.world.Each(b.tied(func(host H, c *Chunk, i int) { b.bodies[host] = c.Entity[i] }))
}

// tied returns a chunk callback that visits the bodies with a host.
func (b *Bridge[H]) tied(visit func(host H, c *Chunk, i int)) func(Chunk) {
	return func(c Chunk) {
		hosts, has := b.hosts.Column(c)
		for i, host := range hosts {
			if has[i] {
				visit(host, &c, i)
			}
		}
	}
}

// Entity returns the body of a host entity, and whether it has one.
// The first call after a restore, of this or Spawn or Remove, must be alone.
func (b *Bridge[H]) Entity(host H) (Entity, bool) {
	if b.era != b.world.store().Restores {
		b.reindex()
	}
	if e := b.bodies[host]; b.world.Alive(e) {
		return e, true
	}
	return 0, false
}

// Host returns the host entity of a body, and whether it has one.
func (b *Bridge[H]) Host(e Entity) (H, bool) { return b.hosts.Get(b.world, e) }

// Spawn adds a body for a host entity that has none.
func (b *Bridge[H]) Spawn(host H, body Body) (Entity, error) {
	if e, tied := b.Entity(host); tied {
		return 0, fmt.Errorf("ecs: bridge: %w", store.Invalid("host entity %v already has a body, %v", host, e))
	}
	e, err := b.world.Spawn(body)
	if err != nil {
		return 0, err
	}
	// Bodies removed behind the bridge's back would otherwise pile up in the index.
	if len(b.bodies) > 2*b.world.BodyCount() {
		b.reindex()
	}
	b.bodies[host] = e
	return e, b.hosts.Set(b.world, e, host)
}

// Remove removes the body of a host entity. It does nothing for one that has
// none, so it can be called for every entity that the host removes.
func (b *Bridge[H]) Remove(host H) error {
	if e, tied := b.Entity(host); tied {
		if err := b.world.Remove(e); err != nil {
			return err
		}
	}
	delete(b.bodies, host)
	return nil
}

// Prune removes the bodies whose host entities are no longer alive.
func (b *Bridge[H]) Prune(alive func(host H) bool) error {
	if err := store.NotNil("the callback", alive == nil); err != nil {
		return fmt.Errorf("ecs: prune: %w", err)
	}
	b.doomed = b.doomed[:0]
	b.world.Each(b.tied(func(host H, c *Chunk, i int) {
		if !alive(host) {
			b.doomed = append(b.doomed, c.Entity[i])
		}
	}))
	return b.world.Remove(b.doomed...)
}

// CopyPoses calls set with the position and angle of each tied body.
func (b *Bridge[H]) CopyPoses(set func(host H, position spatial.Vec, angle float64)) {
	b.world.Each(b.tied(func(host H, c *Chunk, i int) { set(host, c.Position[i], c.Angle[i]) }))
}

// ApplyForces adds to each tied body the force and torque that get returns for it,
// as [World.Write] would. A sleeper that gets zero sleeps on.
func (b *Bridge[H]) ApplyForces(get func(host H) (force spatial.Vec, torque float64)) error {
	if err := store.NotNil("the callback", get == nil); err != nil {
		return fmt.Errorf("ecs: apply forces: %w", err)
	}
	return b.world.Write(b.tied(func(host H, c *Chunk, i int) {
		force, torque := get(host)
		c.Force[i], c.Torque[i] = c.Force[i].Add(force), c.Torque[i]+torque
	}))
}
