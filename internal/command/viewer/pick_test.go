package viewer

import (
	"testing"

	"github.com/scree2d/scree/spatial"
)

// tabOn returns a tab that shows the start of a scene.
func tabOn(t *testing.T, text string) *tab {
	t.Helper()
	s := newSession(writeScene(t, text))
	t.Cleanup(s.close)
	if s.problem != "" {
		t.Fatal(s.problem)
	}
	tab := newTab(s)
	tab.look()
	tab.acknowledge()
	return tab
}

// inspect clicks, and returns the inspector's rows.
func inspect(tab *tab, at spatial.Vec) (rows map[string]string, pullable bool) {
	pullable = tab.grab(at, 0.1)
	_, _ = tab.obey([]byte(`{"do":"inspect"}`))
	v, _ := tab.look()
	rows = map[string]string{}
	for _, row := range v.Inspected {
		rows[row[0]] = row[1]
	}
	return rows, pullable
}

func TestClickPicksTheShapeUnderIt(t *testing.T) {
	tab := tabOn(t, `
bodies:
  - {name: plank, angle: pi/2, shapes: [{type: box, size: [6, 1]}]}
  - {name: grain, position: [1.05, 0], shapes: [{type: circle, radius: 0.5}]}
  - {name: cup, type: static, shapes: [{type: chain, points: [[10, 5], [10, 0], [15, 0]]}]}
  - {name: zone, type: static, shapes: [{type: circle, radius: 5, sensor: true}]}
  - {name: spare, disabled: true, position: [20, 0], shapes: [{type: circle, radius: 1}]}
  - name: scout
    position: [30, 0]
    shapes: [{type: circle, radius: 1}, {type: circle, radius: 3, sensor: true}, {type: circle, radius: 1, center: [5, 0]}]
`)
	for _, c := range []struct {
		x, y       float64
		name, kind string
		pullable   bool
	}{
		{0.3, 2.8, "plank", "dynamic", true},
		{0.49, 0, "plank", "dynamic", true},
		{0.54, 0, "grain", "dynamic", true},
		{2.8, 0, "zone", "static, sensor", false},
		{12, 0.05, "cup", "static", false},
		{12, 2, "", "", false},
		{20, 0, "spare", "dynamic, disabled", false},
		{30, 0, "scout", "dynamic, sensor", true},
		{30, 2, "scout", "dynamic, sensor", false},
		{35, 0, "scout", "dynamic, sensor", true},
	} {
		if rows, pullable := inspect(tab, spatial.V(c.x, c.y)); rows["name"] != c.name || rows["type"] != c.kind || pullable != c.pullable {
			t.Errorf("%+v: got %v, pullable %t", c, rows, pullable)
		}
	}
}

func TestInspectorHasEveryMaterialAndEnoughDigits(t *testing.T) {
	tab := tabOn(t, `
materials: {ice: {}}
bodies:
  - position: [1000000.1234, 0.5]
    angle: 12345.678
    shapes: [{type: circle, radius: 0.1}, {type: circle, radius: 0.05, material: ice}]
`)
	rows, _ := inspect(tab, spatial.V(1000000.1, 0.5))
	for row, want := range map[string]string{"position": "1000000.1234, 0.5 m", "angle": "12345.678 rad", "material": "default, ice"} {
		if rows[row] != want {
			t.Errorf("%s is %q, want %q", row, rows[row], want)
		}
	}
}

func TestDragHoldsThePointThatWasPressedThoughTheBodyHasMoved(t *testing.T) {
	tab := tabOn(t, "bodies: [{velocity: [60, 0], angular_velocity: 10, shapes: [{type: circle, radius: 1}]}]")
	run := tab.session.run
	tab.session.step()
	world := run.Sim().World()
	before := world.Hash()
	if inspect(tab, spatial.V(-0.5, 0)); world.Hash() != before {
		t.Error("a click changed the world")
	}
	if !tab.drag(spatial.V(0, 5)) {
		t.Fatal("nothing is held")
	}
	joint, err := world.JointState(tab.hold.joint)
	must(t, err)
	body, _ := run.Entity(1)
	state, err := world.State(body)
	must(t, err)
	if want := state.Position.Add(spatial.V(-0.5, 0).Rotate(state.Angle)); joint.AnchorB.Sub(want).Len() > 1e-9 {
		t.Errorf("held at %v, want %v", joint.AnchorB, want)
	}
}
