package ecs_test

import (
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// hostID is opaque and generational, like the entities of most ECS libraries.
type hostID struct{ index, generation uint32 }

type sprite struct {
	position spatial.Vec
	thrust   float64
}

func TestABridgeMirrorsAHost(t *testing.T) {
	w, host := ecs.NewWorld(), map[hostID]*sprite{}
	untied := must(w.Spawn(disc(-1, 0)))
	ids := must(ecs.Register[hostID](w, "host"))
	bridge := must(ecs.NewBridge(w, ids))
	for i := range uint32(2000) {
		host[hostID{index: i}] = &sprite{thrust: float64(i % 2)}
		lull(w, must(bridge.Spawn(hostID{index: i}, disc(float64(i), 0))))
	}
	refused(t, w, ecs.ErrInvalid, "already", func() error { return errOf(bridge.Spawn(hostID{}, disc(0, 0))) })
	store.Of(w).Permute(shuffled(w))
	bridge.CopyPoses(func(id hostID, position spatial.Vec, _ float64) { host[id].position = position })
	do(bridge.ApplyForces(func(id hostID) (spatial.Vec, float64) { return spatial.V(host[id].thrust, 0), 0 }))
	for id, sprite := range host {
		e, _ := bridge.Entity(id)
		back, _ := bridge.Host(e)
		equal(t, "host", back, id)
		nearVec(t, "position", sprite.position, float64(id.index), 0)
		nearVec(t, "force", store.Of(w).Force[row(w, e)], sprite.thrust, 0)
		equal(t, "asleep", w.Asleep(e), sprite.thrust == 0)
	}

	saved := w.Clone()
	tied := func(b *ecs.Bridge[hostID]) (ties [4]bool) {
		for i := range ties {
			_, ties[i] = b.Entity(hostID{index: uint32(i)})
		}
		return ties
	}
	do(bridge.Remove(hostID{index: 3, generation: 1})) // it has no body
	do(bridge.Remove(hostID{index: 0}))
	do(bridge.Remove(hostID{index: 0}))
	delete(host, hostID{index: 1})
	do(bridge.Prune(func(id hostID) bool { return host[id] != nil }))
	behindItsBack, _ := bridge.Entity(hostID{index: 2})
	do(w.Remove(behindItsBack))
	equal(t, "ties", tied(bridge), [4]bool{3: true})
	equal(t, "bodies", w.BodyCount(), 1998)
	equal(t, "the untied body lives", w.Alive(untied), true)
	do(w.Restore(saved))
	equal(t, "ties after a restore", tied(bridge), [4]bool{true, true, true, true})
	equal(t, "ties in a clone", tied(must(ecs.NewBridge(saved, ids))), [4]bool{true, true, true, true})
}
