package scene

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/document"
)

const defaultName = "default" // of material 0 and of category 0

type material struct {
	place
	Density           *float64 `json:"density" is:"nonnegative" doc:"kg/m²; 1 if left out"`
	Friction          *float64 `json:"friction" is:"nonnegative" doc:"Coulomb's μ; 0.5 if left out"`
	Restitution       float64  `json:"restitution" is:"fraction" doc:"from 0 to 1"`
	RollingResistance float64  `json:"rolling_resistance" is:"nonnegative" doc:"μᵣ: a torque of up to μᵣ·N·r"`
	SurfaceSpeed      float64  `json:"surface_speed" doc:"m/s, clockwise round the shape"`
}

type override struct {
	place
	Materials   [2]string `json:"materials" need:"all" doc:"the names of the two"`
	Friction    float64   `json:"friction" need:"all" is:"nonnegative" doc:"Coulomb's μ"`
	Restitution float64   `json:"restitution" need:"all" is:"fraction" doc:"from 0 to 1"`
}

// addMaterials numbers them by name, so that the order of keys in a file changes nothing.
func (b *builder) addMaterials(f *file) {
	for _, name := range slices.Sorted(maps.Keys(f.Materials)) {
		m := f.Materials[name]
		var id ecs.MaterialID
		if name != defaultName {
			var err error
			if id, err = b.world.AddMaterial(ecs.Material{Density: 1}); err != nil {
				b.failIf(m.Line, err)
				return
			}
			b.plan.Materials = append(b.plan.Materials, name)
		}
		b.failIf(m.Line, b.world.SetMaterial(id, ecs.Material{
			Density: or(m.Density, 1), Friction: or(m.Friction, 0.5), Restitution: m.Restitution,
			RollingResistance: m.RollingResistance, SurfaceSpeed: m.SurfaceSpeed,
		}))
	}
	for _, o := range f.Overrides {
		first, firstErr := b.plan.material(o.Materials[0])
		second, secondErr := b.plan.material(o.Materials[1])
		b.failIf(o.Line, cmp.Or(firstErr, secondErr,
			b.world.SetOverride(first, second, ecs.Some(ecs.Override{Friction: o.Friction, Restitution: o.Restitution}))))
	}
}

func (s *script) material(name string) (ecs.MaterialID, error) {
	if name == "" || name == defaultName {
		return 0, nil
	}
	if i, ok := slices.BinarySearch(s.Materials[1:], name); ok {
		return ecs.MaterialID(i + 1), nil
	}
	return 0, fmt.Errorf("there is no material %q under materials%s", name, document.Suggest(name, s.Materials))
}
