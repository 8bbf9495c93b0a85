package scene

import "github.com/scree2d/scree/systems"

type field struct {
	place
	Type      string  `json:"type" need:"all" is:"gravitation attractor air" doc:"gravitation, attractor or air"`
	G         float64 `json:"G" for:"gravitation" need:"gravitation" doc:"N·m²/kg²"`
	Softening float64 `json:"softening" for:"gravitation attractor" is:"nonnegative" doc:"m: r² becomes r² + softening²"`
	Center    pair    `json:"center" for:"attractor" doc:"m"`
	Strength  float64 `json:"strength" for:"attractor" need:"attractor" doc:"m³/s²: G·M"`
	Wind      pair    `json:"wind" for:"air" doc:"m/s"`
	Drag      float64 `json:"drag" for:"air" is:"nonnegative" doc:"kg/m: F = −drag·|u|·u"`
	Magnus    float64 `json:"magnus" for:"air" doc:"kg: F = magnus·ω × u"`
}

func (b *builder) addFields(fields []field) {
	var all []systems.Field
	for _, f := range fields {
		var one systems.Field
		switch f.Type {
		case "gravitation":
			one = systems.Gravitation{G: f.G, Softening: f.Softening}
		case "attractor":
			one = systems.Attractor{Center: f.Center.vec(), Strength: f.Strength, Softening: f.Softening}
		case "air":
			one = systems.Air{Wind: f.Wind.vec(), Drag: f.Drag, Magnus: f.Magnus}
		default:
			continue
		}
		if err := b.Sim.SetFields(one); err != nil {
			b.failIf(f.Line, err)
		} else {
			all = append(all, one)
		}
	}
	b.failIf(0, b.Sim.SetFields(all...))
}
