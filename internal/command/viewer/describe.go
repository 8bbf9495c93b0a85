package viewer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/format/frame"
)

// describe returns the inspector's rows.
func describe(f *frame.Frame, b *frame.Body, role capture.Role) [][2]string {
	name, kind := b.Name, b.Type.String()
	if name == "" {
		name = fmt.Sprint("body ", b.ID)
	}
	var materials []string
	sensor := false
	for k := range partCount(b) {
		if material := f.Materials[part(b, k).Material]; !slices.Contains(materials, material) {
			materials = append(materials, material)
		}
		sensor = sensor || role.Sensor(k)
	}
	if sensor {
		kind += ", sensor"
	}
	if role.Disabled {
		kind += ", disabled"
	} else if b.Asleep {
		kind += ", asleep"
	}
	size := 1.0 // m
	if b.Radius > 0 {
		size = min(size, b.Radius)
	}
	return [][2]string{
		{"name", name},
		{"type", kind},
		{"material", strings.Join(materials, ", ")},
		{"mass", fmt.Sprintf("%.4g kg", b.Mass)},
		{"position", fmt.Sprintf("%s, %s m", resolve(b.Position.X, size), resolve(b.Position.Y, size))},
		{"velocity", fmt.Sprintf("%.4g, %.4g m/s", b.Velocity.X, b.Velocity.Y)},
		{"angle", resolve(b.Angle, 1) + " rad"},
		{"spin", fmt.Sprintf("%.4g rad/s", b.AngularVelocity)},
		{"pressure", fmt.Sprintf("%.4g N/m", pressure(b))},
	}
}

// resolve writes x with the digits that show a change of a thousandth of size, however large x is.
func resolve(x, size float64) string {
	digits := 4
	if sizes := math.Abs(x) / size; sizes > 1 {
		digits += int(min(math.Ceil(math.Log10(sizes)), 13)) // a float64 has no more than 17
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}
