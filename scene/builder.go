package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/document"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	formatVersion = 1
	defaultDt     = 1.0 / 60
	defaultSteps  = 600
	maxBodies     = 1 << 24
	maxParameters = 1000
	maxWarnings   = 20
)

// A file is the top level of a scene. Package document says what the tags mean.
type file struct {
	Schema      string              `json:"$schema" doc:"the JSON Schema, for editors"`
	Version     *int64              `json:"version" doc:"of the format: 1"`
	Description string              `json:"description" doc:"for people"`
	Parameters  map[string]string   `json:"parameters" doc:"named values for formulas, which --set changes"`
	From        string              `json:"from" doc:"a snapshot to start from, beside the scene"`
	Seed        int64               `json:"seed" is:"nonnegative" doc:"of all fills and emitters"`
	Gravity     pair                `json:"gravity" doc:"m/s²"`
	Dt          float64             `json:"dt" is:"positive" doc:"s, of a step; 1/60 if left out"`
	Steps       *int64              `json:"steps" is:"nonnegative" doc:"600 if left out, or as many as the stages take"`
	Substeps    int64               `json:"substeps" is:"positive" doc:"in each step; 8 if left out, or as many as a force law needs"`
	ContactLaw  string              `json:"contact_law" is:"rigid hooke hertz" doc:"rigid if left out"`
	Sleep       *bool               `json:"sleep" doc:"resting bodies may sleep; true if left out"`
	Threshold   *float64            `json:"restitution_threshold" is:"nonnegative" doc:"m/s; slower impacts do not bounce"`
	Periodic    periodic            `json:"periodic" doc:"the axes on which the world repeats"`
	Materials   map[string]material `json:"materials" doc:"by name; default serves where none is named"`
	Overrides   []override          `json:"overrides" doc:"friction and restitution for pairs of materials"`
	Fields      []field             `json:"fields" doc:"forces on all dynamic bodies"`

	Bodies     document.Stream[body]        `json:"bodies" doc:"rigid bodies"`
	Particles  document.Stream[source]      `json:"particles" doc:"files of discs"`
	Fills      document.Stream[fill]        `json:"fills" doc:"regions filled with bodies at the start"`
	Joints     document.Stream[joint]       `json:"joints" doc:"joints between named bodies"`
	Rules      document.Stream[contactRule] `json:"contact_rules" doc:"pairs of named bodies that do not collide, or have a surface of their own"`
	Bonds      document.Stream[bonds]       `json:"bonds" doc:"cement between the bodies that are neighbours at the start"`
	PairForces document.Stream[pairForce]   `json:"pair_forces" doc:"forces between dynamic bodies, by their distance"`
	Emitters   document.Stream[emitter]     `json:"emitters" doc:"regions that add bodies as the run goes on"`
	Sinks      document.Stream[sink]        `json:"sinks" doc:"regions that remove and count bodies"`
	Explosions document.Stream[explosion]   `json:"explosions" doc:"radial impulses at set times"`
	Stages     []stageSpec                  `json:"stages" doc:"the parts of a test, one after another"`
	Measure    measure                      `json:"measure" doc:"what the measurements cover"`
	View       *region                      `json:"view" doc:"what pictures show"`
}

func (f *file) steps() int64 {
	if len(f.Stages) > 0 {
		return or(f.Steps, EndlessSteps)
	}
	return or(f.Steps, defaultSteps)
}

type pair [2]float64

func (p pair) vec() spatial.Vec { return spatial.V(p[0], p[1]) }

type periodic struct {
	Line int
	X    *pair `json:"x" doc:"[min, max], m"`
	Y    *pair `json:"y" doc:"[min, max], m"`
	deformation
}

type measure struct {
	Line   int      `json:"-"`
	Walls  []string `json:"walls" doc:"the bodies whose loads are measured; the first 16 named walls if left out"`
	Region *region  `json:"region" doc:"the rectangle in which pressure is measured"`
}

// A builder makes one scene, and goes on past a fault to find the others.
type builder struct {
	Scene
	document.Decoder
	name     string
	options  Options
	thorough bool

	world      *ecs.World
	plan       *script
	named      map[string]ecs.Entity // null for a body with a fault
	jointNames map[string]bool
	origins    []origin  // of each body, if thorough
	presses    []pressOn // of the bodies so far, until all are there
	foreign    []Fault   // in other files
	law        systems.ContactLaw
	lawless    bool  // the scene names an unknown one
	bare       bool  // the default material lacks what it needs
	reserved   int64 // bytes, for fills and particle files
}

type origin struct {
	body ecs.Entity
	line int
}

func (b *builder) parse(r io.Reader, size int64) error {
	text, err := document.Read(r, size)
	if err != nil {
		return err
	}
	root, err := document.Parse(text, b.name)
	if err != nil {
		return err
	}
	if v := root.Get("version"); v != nil {
		if n, err := b.Number(v.Text); err == nil && n != formatVersion {
			b.Fail(int(v.Line), "version is %g, but this release reads version %d", n, formatVersion)
			return nil
		}
	}
	b.parameters(root.Get("parameters"))
	var f file
	b.Decode(root, "a scene", &f)
	if f.From != "" {
		err = b.startFrom(&f, root)
	} else if err = b.start(&f, root); err == nil {
		b.populate(&f, root)
	}
	if err != nil {
		return err
	}
	b.addStages(f.Stages)
	b.setMeasure(&f)
	if len(b.plan.Sensors) > 0 {
		if err := b.Sim.SetEvents(b.Sim.Config().Events | systems.SensorEvents); err != nil {
			return err
		}
	}
	if b.thorough && len(b.Faults) == 0 {
		b.lint()
	}
	return b.addSystems()
}

func (b *builder) populate(f *file, root *document.Node) {
	f.Bodies.Each(&b.Decoder, func(spec *body, sound bool) { b.addBody(spec, sound) })
	b.addPresses()
	each(b, f.Particles, b.addParticles)
	each(b, f.Fills, b.addFill)
	each(b, f.Joints, b.addJoint)
	each(b, f.Rules, b.addContactRule)
	each(b, f.Bonds, b.addBonds)
	each(b, f.PairForces, b.addPairForce)
	if n := cmp.Or(root.Get("substeps"), root.Get("dt"), root.Get("contact_law")); n != nil {
		b.failIf(int(n.Line), b.checkStep(b.world))
	}
	each(b, f.Emitters, b.addEmitter)
	each(b, f.Sinks, b.addSink)
	each(b, f.Explosions, b.addExplosion)
	b.linkMotions()
}

// each adds the items of a list that have no fault so far.
func each[T interface{ line() int }](b *builder, list document.Stream[T], add func(*T) error) {
	list.Each(&b.Decoder, func(item *T, sound bool) {
		if sound {
			b.failIf((*item).line(), add(item))
		}
	})
}

// A place is where in the file something is written.
type place struct {
	Line int `json:"-"`
}

func (p place) line() int { return p.Line }

func (b *builder) failIf(line int, err error) {
	if err != nil {
		b.Fail(line, "%s", plain(err))
	}
}

// plain words an error without the name of the Go call that it came from.
func plain(err error) string {
	called := func(name string) bool { return strings.HasPrefix(err.Error(), name) }
	if _, cause, ok := strings.Cut(err.Error(), ecs.ErrInvalid.Error()+": "); ok && errors.Is(err, ecs.ErrInvalid) && slices.ContainsFunc([]string{"ecs: ", "substeps: ", "set pair forces: "}, called) {
		return cause
	}
	return err.Error()
}

func (b *builder) warn(line int, format string, args ...any) {
	if len(b.Warnings) < maxWarnings {
		b.Warnings = append(b.Warnings, Fault{b.name, line, fmt.Sprintf(format, args...)})
	}
}

func (b *builder) parameters(n *document.Node) {
	values := map[string]string{}
	if n != nil && len(n.Items) > maxParameters {
		b.Fail(int(n.Line), "there are more than %d parameters", maxParameters)
	} else if n != nil && n.Kind == document.Map {
		for _, item := range n.Items {
			values[item.Key] = item.Text
		}
	}
	known := slices.Sorted(maps.Keys(values))
	for _, name := range slices.Sorted(maps.Keys(b.options.Set)) {
		if _, ok := values[name]; !ok {
			b.Fail(0, "there is no parameter %q to set%s", name, document.Suggest(name, known))
		}
		values[name] = b.options.Set[name]
	}
	b.Parameters = values
}

// within says that the number under a key is in a range, or is zero, and fails if not.
func (b *builder) within(root *document.Node, key string, x, low, high float64) bool {
	if x != 0 && (x < low || x > high) {
		b.Fail(int(root.Get(key).Line), "%s has %g, but must be from %g to %g", key, x, low, high)
		return false
	}
	return true
}

// start makes the Sim, with all that must be there before the first body.
func (b *builder) start(f *file, root *document.Node) (err error) {
	b.setLaw(f, root)
	config := systems.Config{
		NoSleep: f.Sleep != nil && !*f.Sleep, Seed: b.options.Seed.Or(uint64(f.Seed)),
		Workers: b.options.Workers, Kernel: b.options.Kernel, ContactLaw: b.law,
	}
	if b.within(root, "substeps", float64(f.Substeps), 1, systems.MaxSubsteps) {
		config.Substeps = int(f.Substeps)
	}
	if b.within(root, "gravity", f.Gravity.vec().Len(), 0, ecs.MaxSpeed) {
		config.Gravity = f.Gravity.vec()
	}
	if b.within(root, "restitution_threshold", or(f.Threshold, 0), 0, ecs.MaxSpeed) {
		config.RestitutionThreshold = optional(f.Threshold)
	}
	b.within(root, "dt", f.Dt, systems.MinStep, systems.MaxStep)

	b.world, b.named, b.jointNames = ecs.NewWorld(), map[string]ecs.Entity{}, map[string]bool{}
	if b.Sim, err = systems.New(b.world, config); err != nil {
		return err
	}
	b.plan = newScript(cmp.Or(f.Dt, defaultDt), f.steps())
	b.plan.Seed = config.Seed
	b.setPeriod(f.Periodic)
	b.addMaterials(f)
	b.addFields(f.Fields)
	return b.keepScript()
}

func (b *builder) setPeriod(p periodic) {
	for _, axis := range []*pair{p.X, p.Y} {
		if axis != nil && axis[0] >= axis[1] {
			b.Fail(p.Line, "a periodic axis is [min, max], with min below max, not %v", *axis)
			return
		}
	}
	x, y := or(p.X, pair{}), or(p.Y, pair{})
	b.failIf(p.Line, b.world.SetPeriod(ecs.Period{Min: spatial.V(x[0], y[0]), Size: spatial.V(x[1]-x[0], y[1]-y[0])}))
	b.failIf(p.Line, b.world.SetDeformation(p.describe()))
}

func (b *builder) setMeasure(f *file) {
	for i, name := range f.Measure.Walls {
		if _, err := b.find(name); err != nil {
			b.failIf(f.Measure.Line, err)
		} else if slices.Index(f.Measure.Walls, name) < i {
			b.Fail(f.Measure.Line, "walls has %q twice; remove one", name)
		}
	}
	for _, r := range []*region{f.Measure.Region, f.View} {
		if r != nil {
			b.failIf(r.Line, r.check())
		}
	}
	if r := f.Measure.Region; r != nil && (r.Radius > 0 || r.Points != nil) {
		b.Fail(r.Line, "pressure is measured in a rectangle; give the region min and max")
	}
	if f.Measure.Walls != nil {
		b.plan.Measure.Walls = f.Measure.Walls
	}
	b.plan.Measure.Region, b.plan.View = f.Measure.Region, f.View
}

// find returns a named body, which is null if it had a fault.
func (b *builder) find(name string) (ecs.Entity, error) {
	e, ok := b.named[name]
	if ok {
		return e, nil
	}
	var hint string
	if len(b.named)*(len(b.Faults)+1) < 1<<20 {
		hint = document.Suggest(name, slices.Sorted(maps.Keys(b.named)))
	}
	return 0, fmt.Errorf("there is no body named %q%s", name, hint)
}

func or[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func optional[T any](p *T) ecs.Optional[T] {
	if p == nil {
		return ecs.Optional[T]{}
	}
	return ecs.Some(*p)
}
