package solver_test

import (
	"reflect"
	"testing"

	"github.com/scree2d/scree/internal/engine/solver"
	"github.com/scree2d/scree/internal/trial"
	"github.com/scree2d/scree/systems"
)

func TestKernelsGetOnlyIndexesThatTheyCanUse(t *testing.T) {
	const severalTiles = 499
	for seed := uint64(severalTiles - 100); seed <= severalTiles; seed++ {
		steps := 0
		// Other faults of a scene are for package trial to report.
		_ = trial.Run(trial.Mixed, seed, func(sim *systems.Sim) error {
			steps++
			s := (*solver.Solver)(reflect.ValueOf(sim).Elem().FieldByName("solver").UnsafePointer())
			err := s.CheckLanes()
			if err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
			return err
		})
		if steps == 0 {
			t.Errorf("seed %d took no step", seed)
		}
	}
}
