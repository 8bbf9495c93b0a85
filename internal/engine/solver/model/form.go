package model

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/store"
)

// Forms are the geometry of obstacles and shapes in flat tables, which kernels gather from.
// The first is a point, then come the obstacles, and then the shapes if any is Detailed.
type Forms struct {
	Outlines []kernel.Outline
	Boxes    []kernel.Box
	Hulls    []kernel.Hull  // empty until there is a polygon
	Rims     []kernel.Rim   // up to the last obstacle: see TraceRim
	Builds   []kernel.Build // by shape, and one for spare lanes

	hulled bool // there has been a polygon
	traced int  // how many static obstacles at the start have theirs
}

// FormOf returns the form of a shape, in a model that is Detailed.
func (m *Model) FormOf(shape int32) int32 { return 1 + int32(len(m.Obstacles)) + shape }

// ShapeHulls returns the Hulls by shape.
func (m *Model) ShapeHulls() []kernel.Hull { return m.Hulls[min(int(m.FormOf(0)), len(m.Hulls)):] }

// ObstacleForm returns that of an obstacle.
func ObstacleForm(index int32) int32 { return 1 + index }

// traitsOf returns those that say which kernel a part needs.
func traitsOf(p *store.Part) Traits {
	switch corners := len(p.Hull.Points); {
	case p.OneWay != vec{} || corners > kernel.Corners:
		return Intricate
	case p.Boxy:
		return 0
	case corners > 4:
		return Polygon | ManySided
	}
	return Polygon
}

func (m *Model) resizeForms() {
	n, f := 1+len(m.Obstacles)+len(m.Details), &m.Forms
	f.Outlines, f.Boxes, f.Hulls = grid.Resize(f.Outlines, n), grid.Resize(f.Boxes, n), grid.Resize(f.Hulls, n*int(lane.Bit(f.hulled)))
	f.Builds, f.Rims = grid.Resize(f.Builds, len(m.Details)+1), grid.Resize(f.Rims, 1+len(m.Obstacles))
}

func (m *Model) traceObstacles() {
	f := &m.Forms
	if !f.hulled && (m.some|m.sceneryTraits)&Polygon != 0 {
		f.hulled, f.traced = true, 0
	}
	m.resizeForms()
	f.traceDisc(0, 0)
	for i := f.traced; i < len(m.Obstacles); i++ {
		if o := &m.Obstacles[i]; o.Kinematic < 0 {
			f.Trace(ObstacleForm(int32(i)), o.Part, o.Part.Center, o.Pose.Rotation)
		} else {
			f.Trace(ObstacleForm(int32(i)), o.Part, m.World.Center(int(m.Kinematics[o.Kinematic].Row)), convex.Rotation{Cos: 1})
		}
	}
	f.traced = m.statics
}

func (m *Model) traceShapes(first int32) {
	m.resizeForms()
	f := &m.Forms
	var last *store.Part
	for i := first; int(i) < len(m.Details); i++ {
		s, k := &m.Shapes[i], m.FormOf(i)
		if s.Traits&(Detailed|Hollow) != Detailed {
			f.traceDisc(k, s.Reach)
			f.Builds[i], last = kernel.Build{}, nil
		} else if p := m.PartOf(i); p == last && m.Offsets[i].Local == m.Offsets[i-1].Local {
			f.repeat(k)
			f.Builds[i] = f.Builds[i-1]
		} else {
			center := m.Offsets[i].Local
			f.Trace(k, p, center, convex.Rotation{Cos: 1})
			f.Builds[i] = kernel.Build{Arm: float32(p.Center.Sub(center).Len()), OwnSlack: f.Outlines[k].Swing + float32(p.Hull.Distance(center)+p.Hull.Radius)}
			last = p
		}
	}
}

const long = 8 // times the Typical size

// measureBodies completes the builds, and lists the Long bodies.
func (m *Model) measureBodies(first int32) {
	for int(first) < len(m.Shapes) {
		end := m.EndOf(first)
		reach := m.Shapes[first].Reach
		if m.Detailed {
			reach = m.measureBody(first, end)
		}
		if float64(reach) > long*m.Typical {
			m.Long = append(m.Long, first)
		}
		first = end
	}
}

// measureBody returns how far the body reaches from its centre of mass.
func (m *Model) measureBody(first, end int32) (reach float32) {
	b := kernel.Build{Size: float32(2 * m.Typical)}
	for i := first; i < end && m.Shapes[i].Traits&Hollow == 0; i++ {
		o, own := &m.Outlines[m.FormOf(i)], &m.Builds[i]
		b.Size, b.Arm, b.Swing, b.Slack = min(b.Size, o.Size), max(b.Arm, own.Arm), max(b.Swing, o.Swing), max(b.Slack, own.OwnSlack)
		b.Reach, reach = max(b.Reach, m.Shapes[i].Reach), max(reach, o.Swing+o.Radius)
	}
	for i := first; i < end; i++ {
		b.OwnSlack = m.Builds[i].OwnSlack
		m.Builds[i] = b
	}
	return reach
}

func (f *Forms) repeat(k int32) {
	if f.Outlines[k], f.Boxes[k] = f.Outlines[k-1], f.Boxes[k-1]; len(f.Hulls) > 0 {
		f.Hulls[k] = f.Hulls[k-1]
	}
}

func (f *Forms) traceDisc(k int32, radius float32) {
	if f.Outlines[k], f.Boxes[k] = (kernel.Outline{Radius: radius, Size: radius, Core: radius}), (kernel.Box{Cos: 1}); len(f.Hulls) > 0 {
		f.Hulls[k] = rectangle(0, 0)
	}
}

// Trace makes a form of a part, placed from a point of its body's frame and then turned.
func (f *Forms) Trace(k int32, p *store.Part, from vec, turn convex.Rotation) {
	at, axis, half, swing := p.Center.Sub(from), turn, p.Box.Half, 0.0
	if p.Boxy {
		axis = p.Box.Rotation.Then(turn)
	}
	for _, corner := range p.Hull.Points {
		if local := corner.Sub(p.Center); !p.Boxy {
			half = vec{X: max(half.X, math.Abs(local.X)), Y: max(half.Y, math.Abs(local.Y))}
		}
		swing = max(swing, corner.Sub(from).Dot(corner.Sub(from)))
	}
	swing, at = math.Sqrt(swing), turn.Apply(at)
	f.Outlines[k] = kernel.Outline{Radius: float32(p.Hull.Radius), Size: float32(Thickness(p)), Core: float32(p.Size), Swing: float32(swing)}
	b := kernel.Box{X: float32(at.X), Y: float32(at.Y), Cos: float32(axis.Cos), Sin: float32(axis.Sin), HalfX: float32(half.X), HalfY: float32(half.Y)}
	if f.Boxes[k] = b; len(f.Hulls) == 0 {
		return
	}
	if traitsOf(p)&Polygon == 0 {
		f.Hulls[k] = rectangle(b.HalfX, b.HalfY)
		return
	}
	f.Boxes[k].Polygon = 1
	for i := range f.Hulls[k] {
		corner, n := &f.Hulls[k][i], min(i, len(p.Hull.Points)-1)
		corner.X, corner.Y = lane.Narrow(p.Hull.Points[n].Sub(p.Center))
		corner.NX, corner.NY = lane.Narrow(p.Hull.Normals[n])
	}
}

func rectangle(x, y float32) kernel.Hull {
	last := kernel.Corner{X: -x, Y: -y, NY: -1}
	return kernel.Hull{{X: x, Y: -y, NX: 1}, {X: x, Y: y, NY: 1}, {X: -x, Y: y, NX: -1}, last, last, last, last, last}
}
