package viewer

import (
	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/format/frame"
)

// part returns one of a body's outlines, or for a plain disc an outline with no points.
func part(b *frame.Body, k int) frame.Outline {
	if len(b.Outlines) == 0 {
		return frame.Outline{Radius: b.Radius, Material: b.Material}
	}
	return b.Outlines[k]
}

func partCount(b *frame.Body) int { return max(1, len(b.Outlines)) }

func isSolid(role capture.Role, k int) bool { return !role.Disabled && !role.Sensor(k) }
