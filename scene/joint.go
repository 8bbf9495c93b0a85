package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/label"
	"github.com/scree2d/scree/spatial"
)

type joint struct {
	place
	Type         string   `json:"type" need:"all" is:"fixed hinge distance spring slider wheel target" doc:"fixed, hinge, distance, spring, slider, wheel or target"`
	Name         string   `json:"name" doc:"unique among bodies and joints; the loads of a named joint are measured"`
	A            string   `json:"a" doc:"a body's name; the world if left out"`
	B            string   `json:"b" need:"all" doc:"a body's name"`
	Anchor       *pair    `json:"anchor" for:"fixed hinge slider wheel target" doc:"m, in the world; b's position if left out"`
	AnchorA      *pair    `json:"anchor_a" for:"distance spring" doc:"m, in the world; a's position if left out"`
	AnchorB      *pair    `json:"anchor_b" for:"distance spring" doc:"m, in the world; b's position if left out"`
	Axis         pair     `json:"axis" for:"slider wheel" need:"slider wheel" doc:"the direction of travel, of any length"`
	Target       *pair    `json:"target" for:"target" doc:"m, where the anchor is dragged to"`
	Length       *float64 `json:"length" for:"distance spring" is:"nonnegative" doc:"m; as placed if left out"`
	Limits       *pair    `json:"limits" for:"hinge distance slider wheel" doc:"[low, high], of angle, length or travel"`
	Motor        *motor   `json:"motor" for:"hinge slider wheel" doc:"drives the angle, or a slider's travel"`
	MaxForce     float64  `json:"max_force" for:"target" is:"positive" doc:"N"`
	Stiffness    float64  `json:"stiffness" for:"spring hinge slider wheel target" is:"nonnegative" doc:"N/m, or N·m/rad on a hinge"`
	Damping      float64  `json:"damping" for:"spring hinge slider wheel target" is:"nonnegative" doc:"N·s/m, or N·m·s/rad on a hinge"`
	Hertz        float64  `json:"hertz" for:"spring hinge slider wheel target" is:"nonnegative" doc:"natural frequency, in place of stiffness"`
	DampingRatio float64  `json:"damping_ratio" for:"spring hinge slider wheel target" is:"nonnegative" doc:"with hertz; 1 is critical"`
	Collide      bool     `json:"collide" doc:"the two bodies collide with each other"`
	BreakForce   float64  `json:"break_force" is:"positive" doc:"N"`
	BreakTorque  float64  `json:"break_torque" is:"positive" doc:"N·m"`
}

type motor struct {
	Speed     float64  `json:"speed" doc:"rad/s, or m/s on a slider"`
	MaxTorque *float64 `json:"max_torque" is:"nonnegative" doc:"N·m, on a hinge or wheel"`
	MaxForce  *float64 `json:"max_force" is:"nonnegative" doc:"N, on a slider"`
}

func (b *builder) addJoint(j *joint) error {
	out := ecs.Joint{
		Anchor: point(j.Anchor), AnchorA: point(j.AnchorA), AnchorB: point(j.AnchorB), Axis: j.Axis.vec(),
		Target: point(j.Target), Length: optional(j.Length), MotorMax: j.MaxForce,
		Stiffness: j.Stiffness, Damping: j.Damping, Hertz: j.Hertz, DampingRatio: j.DampingRatio,
		BreakForce: j.BreakForce, BreakTorque: j.BreakTorque, Collide: j.Collide,
	}
	for kind := ecs.Fixed; kind <= ecs.Target; kind++ {
		if kind.String() == j.Type {
			out.Kind = kind
		}
	}
	if j.Limits != nil {
		out.Limits = ecs.Some(ecs.Limits{Low: j.Limits[0], High: j.Limits[1]})
	}
	if m := j.Motor; m != nil {
		if (m.MaxForce != nil) != (out.Kind == ecs.Slider) || (m.MaxTorque != nil) == (out.Kind == ecs.Slider) {
			return errors.New("a motor needs max_force on a slider, and max_torque on a hinge or wheel")
		}
		out.MotorSpeed, out.MotorMax = m.Speed, *cmp.Or(m.MaxForce, m.MaxTorque)
	}
	var err error
	if j.A != "" {
		out.A, err = b.find(j.A)
		b.failIf(j.Line, err)
	}
	if out.B, err = b.find(j.B); out.B == 0 || j.A != "" && out.A == 0 {
		return err
	}
	id, err := b.world.AddJoint(out)
	if err != nil || j.Name == "" {
		return err
	}
	if _, taken := b.named[j.Name]; taken || b.jointNames[j.Name] {
		return fmt.Errorf("a body or another joint is named %q; rename one", j.Name)
	}
	b.jointNames[j.Name] = true
	return b.labels.NameJoint(b.world, label.Joint{ID: id, Name: j.Name})
}

func point(p *pair) ecs.Optional[spatial.Vec] {
	if p == nil {
		return ecs.Optional[spatial.Vec]{}
	}
	return ecs.Some(p.vec())
}
