package systems_test

import (
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// lid puts one of 2 kg a grain on a row of them.
func (r *rig) lid(count int) (lid ecs.Entity, grains []ecs.Entity) {
	n := float64(count)
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -1)}, spatial.Box(n+10, 2))
	for i := range count {
		grains = append(grains, r.add(ecs.Body{Position: spatial.V(float64(i)-(n-1)/2, 0.4), Mass: 1}, spatial.Circle(0.4)))
	}
	return r.add(ecs.Body{Position: spatial.V(0, 1.3), Mass: 2 * n}, spatial.Box(n, 1)), grains
}

func (r *rig) expectBorne(lid ecs.Entity, grains int, each float64) {
	r.t.Helper()
	borne := 0
	for c := range r.sim.ContactsOf(lid) {
		borne++
		r.near("the load on a grain", c.Force().Len(), each, 0.05*each)
	}
	if borne != grains {
		r.t.Errorf("%d grains of %d bear the lid", borne, grains)
	}
}

// The contacts of the longer one are cut into sectors.
func TestLidRestsOnEveryGrainAlike(t *testing.T) {
	for _, count := range []int{100, 1600} {
		r := newRig(t, systems.Config{Gravity: spatial.V(0, -g), NoSleep: true})
		lid, grains := r.lid(count)
		r.run(4)
		r.expectBorne(lid, count, 2*g)
		r.must(r.Remove(grains[0]))
		r.must(r.Remove(grains[count-1]))
		r.run(2)
		r.expectBorne(lid, count-2, 2*g*float64(count)/float64(count-2))
	}
}

func TestWorkersThatShareALidGiveTheBitsOfOne(t *testing.T) {
	hash := func(workers int) uint64 {
		r := newRig(t, systems.Config{Gravity: spatial.V(1, -g), Workers: workers})
		r.lid(2100)
		r.step(20)
		return r.Hash()
	}
	if one, four := hash(1), hash(4); one != four {
		t.Errorf("the hash is %x on one worker, and %x on four", one, four)
	}
}
