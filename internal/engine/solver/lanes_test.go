package solver_test

import (
	"reflect"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/solver"
	"github.com/scree2d/scree/internal/trial"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func solverOf(sim *systems.Sim) *solver.Solver {
	return (*solver.Solver)(reflect.ValueOf(sim).Elem().FieldByName("solver").UnsafePointer())
}

func TestKernelsGetOnlyIndexesThatTheyCanUse(t *testing.T) {
	const severalTiles = 499
	for kind, seeds := range map[trial.Kind]uint64{trial.Mixed: 100, trial.Ship: 3} {
		for seed := severalTiles - seeds; seed <= severalTiles; seed++ {
			steps := 0
			// Other faults of a scene are for package trial to report.
			_ = trial.Run(kind, seed, func(sim *systems.Sim) error {
				steps++
				err := solverOf(sim).CheckLanes()
				if err != nil {
					t.Errorf("%v seed %d: %v", kind, seed, err)
				}
				return err
			})
			if steps == 0 {
				t.Errorf("%v seed %d took no step", kind, seed)
			}
		}
	}
}

func TestContactsOfALidFillWholeBatches(t *testing.T) {
	const discs = 400
	world := ecs.NewWorld()
	bodies := []ecs.Body{{Position: spatial.V(discs/2, 1), Colliders: ecs.Solid(spatial.Box(discs, 1))}}
	for i := range discs {
		bodies = append(bodies, ecs.Body{Position: spatial.V(float64(i)+0.5, 0.1), Colliders: ecs.Solid(spatial.Circle(0.4))})
	}
	for _, b := range bodies {
		if _, err := world.Spawn(b); err != nil {
			t.Fatal(err)
		}
	}
	sim, err := systems.New(world, systems.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer sim.Close()
	if err := sim.Step(1.0 / 60); err != nil {
		t.Fatal(err)
	}
	if fill := solverOf(sim).Fill(); !(fill > 0.9) {
		t.Errorf("%.0f%% of the lanes are in use", 100*fill)
	}
}
