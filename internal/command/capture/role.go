package capture

import (
	"slices"

	"github.com/scree2d/scree/ecs"
)

// A Role says which of a body's parts push nothing. Its parts are its outlines, or else its one disc.
type Role struct {
	Disabled bool
	sensors  []bool // of each part, up to the last that is one
}

// Sensor reports whether a part is a sensor.
func (r Role) Sensor(part int) bool { return part < len(r.sensors) && r.sensors[part] }

// Roles returns the role of each body of the frame just taken, in the memory of dst.
func (c *Camera) Roles(dst []Role) []Role {
	dst = slices.Grow(dst[:0], len(c.subjects))[:len(c.subjects)]
	c.sim.World().Each(func(chunk ecs.Chunk) {
		for i, e := range chunk.Entity {
			if at := c.place(e); at >= 0 {
				dst[at] = Role{chunk.Disabled(i), c.subjects[at].sensors}
			}
		}
	})
	return dst
}
