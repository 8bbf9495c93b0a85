package validate

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func weight(t *trial) {
	for _, c := range []struct{ rate, substeps int }{{60, 8}, {240, 3}} {
		r := t.rig(systems.Config{Gravity: spatial.V(0, -g), Substeps: c.substeps}, 0.5, 0)
		r.dt = 1 / float64(c.rate)
		floor := r.floor()
		r.add(at(0, 0.5), box())
		r.run(3)
		t.within(fmt.Sprintf("1 kg on a floor, %d Hz, %d substeps (N)", c.rate, c.substeps), exactly(r.load(floor)), g, 0.01)
	}
	r := t.onEarth(0, 0)
	rod := r.join(ecs.Joint{Kind: ecs.Distance, B: r.add(at(0, -2), box())})
	r.run(3)
	state, err := r.JointState(rod)
	t.must(err)
	t.within("1 kg on a rod (N)", exactly(state.Force.Y), g, 0.01)
}

func snapshot(t *trial) {
	first := t.rig(systems.Config{Gravity: spatial.V(0, -g), Events: systems.AllEvents}, 0.4, 0.5)
	first.floor()
	first.pour(t.random(0), -3, 3, 1, 60)
	first.join(ecs.Joint{Kind: ecs.Distance, B: first.add(at(6, 2), box()), AnchorA: ecs.Some(spatial.V(6, 4))})
	first.run(100 * defaultStep)
	var file bytes.Buffer
	t.must(first.sim.Save(&file))
	second := t.inSpace(0)
	t.must(second.sim.Load(&file))
	differing := 0.0
	for range first.steps(900) {
		second.run(defaultStep)
		a, b := first.sim.Events(), second.sim.Events()
		if first.Hash() != second.Hash() || !slices.Equal(a.Impacts, b.Impacts) || !slices.Equal(a.Contacts, b.Contacts) {
			differing++
		}
	}
	t.within("steps of 900 whose state or events differ", exactly(differing), 0, 0)
}
