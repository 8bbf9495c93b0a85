package scene_test

import (
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/scene"
)

func TestASinkTakesABodyThatFellAsleepAsItEntered(t *testing.T) {
	const text = `version: 1
bodies: [{position: [0.9, 0], shapes: [{type: circle, radius: 0.5}]}]
sinks: [{region: {min: [1, -1], max: [3, 1]}}]
`
	for _, before := range []int{0, 2} {
		s, err := scene.Read(strings.NewReader(text), "sink.yaml", scene.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(s.Sim.Close)
		w := store.Of(s.Sim.World())
		for step := range before + 1 {
			if step == before { // as a step leaves a body that creeps over the edge and comes to rest
				w.Position[0].X = 1.1
				w.Sleep(0)
			}
			if err := s.Sim.Step(s.Dt); err != nil {
				t.Fatal(err)
			}
		}
		if n := s.Sim.World().BodyCount(); n != 0 {
			t.Errorf("after %d steps outside, %d bodies are left", before, n)
		}
	}
}
