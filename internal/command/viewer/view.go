package viewer

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// A view is what one tab sees of one moment. It shares nothing that changes with the run.
type view struct {
	status
	frame    frame.Frame
	joints   [][2]spatial.Vec
	selected int64 // a body's ID, or zero
}

// A status is the part of a view that is sent as JSON; page/wire.js has its twin.
type status struct {
	style
	Title      string      `json:"title"`
	Problem    string      `json:"problem"`
	Generation int         `json:"generation"`
	Playing    bool        `json:"playing"`
	Step       uint64      `json:"step"`
	Time       float64     `json:"time"`
	Bodies     int         `json:"bodies"`
	Bounds     [4]float64  `json:"bounds"` // m: left, bottom, right, top
	Kinetic    reading     `json:"kinetic"`
	Potential  reading     `json:"potential"`
	Timings    []timing    `json:"timings,omitempty"`
	Materials  []string    `json:"materials,omitempty"`
	Inspected  [][2]string `json:"inspected,omitempty"`
}

type timing struct {
	Name         string  `json:"name"`
	Milliseconds float64 `json:"ms"`
}

// A reading is a number that is sent as null when it is not finite.
type reading float64

func (r reading) MarshalJSON() ([]byte, error) {
	if !(math.Abs(float64(r)) <= math.MaxFloat64) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(r))
}

// look fills a view, and returns a channel that is closed when it is out of date.
func (t *tab) look(v *view) <-chan struct{} {
	s := t.session
	s.mu.Lock()
	defer s.mu.Unlock()
	v.status = status{style: t.style, Title: s.scene.Title, Problem: s.problem, Generation: s.generation, Playing: s.playing}
	v.joints, v.selected = v.joints[:0], 0
	if s.run == nil {
		return s.changed
	}
	if h, ok := t.held(); ok && s.run.Sim().World().Alive(h.body) {
		v.selected = s.run.ID(h.body)
	}
	s.run.Capture(&v.frame, v.Color == "pressure" || v.selected != 0, v.Chains)
	v.measure(s.run)
	return s.changed
}

func (v *view) measure(run Run) {
	sim, world, f := run.Sim(), run.Sim().World(), &v.frame
	v.Step, v.Time, v.Bodies, v.Materials = f.Step, f.Time, len(f.Bodies), f.Materials
	v.Bounds = [4]float64{f.Min.X, f.Min.Y, f.Max.X, f.Max.Y}
	v.Kinetic, v.Potential = reading(world.Totals().KineticEnergy()), reading(sim.PotentialEnergy())
	for _, system := range sim.Stats().Systems {
		v.Timings = append(v.Timings, timing{system.Name, system.Time.Seconds() * 1000})
	}
	for id := range world.Joints() {
		if j, err := world.JointState(id); err == nil {
			v.joints = append(v.joints, [2]spatial.Vec{j.AnchorB, j.AnchorB.Add(world.Period().Nearest(j.AnchorA.Sub(j.AnchorB)))})
		}
	}
	if body := f.Body(v.selected); body != nil {
		v.Inspected = describe(f, body)
	}
}

// describe returns the inspector's rows.
func describe(f *frame.Frame, b *frame.Body) [][2]string {
	name, kind := b.Name, [...]string{"dynamic", "kinematic", "static"}[b.Type]
	if name == "" {
		name = fmt.Sprint("body ", b.ID)
	}
	if b.Asleep {
		kind += ", asleep"
	}
	return [][2]string{
		{"name", name},
		{"type", kind},
		{"material", f.MaterialOf(b)},
		{"mass", fmt.Sprintf("%.4g kg", b.Mass)},
		{"position", fmt.Sprintf("%.4g, %.4g m", b.Position.X, b.Position.Y)},
		{"velocity", fmt.Sprintf("%.3g, %.3g m/s", b.Velocity.X, b.Velocity.Y)},
		{"angle", fmt.Sprintf("%.4g rad", b.Angle)},
		{"spin", fmt.Sprintf("%.3g rad/s", b.AngularVelocity)},
		{"pressure", fmt.Sprintf("%.3g N/m", pressure(b))},
	}
}

func pressure(b *frame.Body) float64 { return (0 - b.Stress[0] - b.Stress[1]) / 2 }

// measureOf returns what a colour mode shows of a body, or nil if there is no such mode.
func measureOf(color string) func(*frame.Body) float64 {
	switch color {
	case "speed":
		return func(b *frame.Body) float64 { return b.Velocity.Len() }
	case "size":
		return func(b *frame.Body) float64 { return b.Radius }
	case "material":
		return func(b *frame.Body) float64 { return float64(b.Material) }
	case "pressure":
		return pressure
	}
	return nil
}
