// Package model lists what takes part in steps: the shapes of awake bodies, obstacles, kinematic bodies and joints,
// with the units and times that all stages share. A search makes the lists anew if the world has been edited.
// Between searches single bodies may be admitted and dismissed.
package model

import (
	"errors"
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// ErrLimit means a world that is more than a step can take on.
var ErrLimit = errors.New("past the engine's limits")

// A Model is the solver's view of a world. Other packages read its fields, and write none.
type Model struct {
	World *store.World
	Step
	Forms
	Law      law.Law
	Wet      bool    // some material makes liquid bridges
	Left     float64 // the time from the start of this step to the end of the caller's, which may be made of several
	Forecast         // of the last search

	Shapes   []Shape
	Former   []int32         // by shape: its index before the last Enrol, or -1
	Long     []int32         // the first shapes of the bodies that reach far beyond a typical one
	Details  []*store.Detail // by shape, if any is Detailed
	Offsets  []Offset        // by shape, if any is Detailed
	Filters  []store.Filter  // by shape, if any is Filtered
	Bodies   int             // dynamic ones
	Detailed bool            // some shape is more than a plain disc
	Typical  float64         // the geometric mean of the shapes' sizes, roughly
	Range    float64         // the widest gap that any force spans
	Unit     float64         // the mass that records count as 1, so that planets fit a float32

	Obstacles  []Obstacle // the static ones first
	Kinematics []Kinematic
	Joints     []Joint
	Enrolments uint64 // how often the lists have been made

	Periodic bool
	Deforms  bool    // the period does, so a search lasts one step
	Room     float64 // the largest radius of a circle that can meet only one image of any other
	Slack    float64 // the farthest that a neighbouring image moves in this step
	seams    [2]vec  // the velocities of the image to the right, and of that above
	widest   float32 // the Reach of any shape at the last Enrol
	period   store.Period
	periods  uint64 // how often that has changed, and so moved the images of the scenery

	layout  uint64       // one more than the world's, when the lists were made
	cursor  store.Cursor // in the world's Edits, up to which they have been compared with it
	amended bool         // they are not as Enrol would make them
	names   []formerName
	firstOf []int32 // by entity index: the body's first shape
	some    Traits  // that some shape had at the last Enrol
	rules
	bonds
	scenery
}

// A Step is the times of the step under way.
type Step struct {
	Gravity  vec
	Substeps int
	DT, H    float64 // the step, and the substep
	Pace     float64 // the step that springs are tuned to: DT, or a longer one not long ago
	Horizon  float64 // the step that the last search allowed for
}

// New returns the model of a world, with nothing listed yet.
func New(w *store.World) *Model { return &Model{World: w, Typical: 1, Unit: 1} }

// Begin takes the settings of a step.
func (m *Model) Begin(dt, left float64, substeps int, gravity vec) {
	m.Gravity, m.Substeps, m.DT, m.H, m.Left = gravity, substeps, dt, dt/float64(substeps), left
	// Springs stiffen slowly: at once, they would fling apart the overlaps that a longer step left.
	m.Pace = max(dt, m.Pace-max(float64(dt/10), float64(m.Pace/500)))
	if m.Law != law.Rigid {
		m.Pace = dt
	}
}

// Obey takes the contact law. It may change only while nothing is listed.
func (m *Model) Obey(l law.Law) { m.Law = l }

// Margin returns how far a body may pass its leash under a force law, before anything looks.
func (m *Model) Margin() float64 {
	return float64(0.04 * m.Typical * float64(store.Bit(m.Law != law.Rigid)))
}

// Lead returns the kick that bodies are loaded with. A force law first wants their velocities as they are.
func (m *Model) Lead() float64 { return float64(m.H / 2 * float64(store.Bit(m.Law == law.Rigid))) }

// Resume takes the times and the unit of a saved step.
func (m *Model) Resume(step Step, unit float64) { m.Step, m.Unit = step, unit }

// LookAhead has the coming search allow for steps like this one.
func (m *Model) LookAhead() { m.Horizon = m.DT }

// A Forecast is the motion that a search allows for.
type Forecast struct {
	Outlook float64 // how many steps a leash is to last where it is
	Elbow   float64 // how many times the usual length it may have for that
	Tows    int     // after how many steps it is moved on by its body's stride
	Flow    vec     // the velocity of all leashes, in the step under way
}

// Expect takes that of the coming search.
func (m *Model) Expect(f Forecast) { m.Forecast = f }

// Laid says that the lists fit the world, but for dynamic bodies that have come, gone or jumped: see Review.
func (m *Model) Laid() bool { return m.layout == m.World.Layout+1 }

// Current says that Enrol would make the same lists.
func (m *Model) Current() bool { return m.Laid() && !m.amended && m.cursor == m.World.Edits.Now() }

// Forget drops the shapes, so that the next Enrol finds all new.
func (m *Model) Forget() { m.layout, m.Shapes = 0, m.Shapes[:0] }

// Enrol makes the lists anew: of the world's awake bodies, or unless it is nil of a saved roll.
func (m *Model) Enrol(roll []Member) {
	m.Enrolments++
	m.enrolObstacles()
	m.enrolShapes(roll)
	m.enrolJoints()
	m.Wet, m.Range = m.World.Wet(), m.Law.Range(m.World.Materials, 4*m.Typical)
	m.traceObstacles()
	m.Long = m.Long[:0]
	m.complete(0)
	m.layout, m.cursor, m.amended = m.World.Layout+1, m.World.Edits.Now(), roll != nil
	if roll != nil {
		m.cursor = 0
	}
}

// complete fills in the tables for the shapes from one on.
func (m *Model) complete(first int32) {
	m.copyDetails(first)
	m.markUnusual(first)
	m.traceShapes(first)
	m.measureBodies(first)
}

// Weigh changes the Unit, if a poll of the bodies finds it far from their masses. Sleepers count, since their impulses are in it too.
func (m *Model) Weigh() {
	const polled = 32
	w, exponents, asked := m.World, 0, 0
	ask := func(row int) {
		_, exponent := math.Frexp(w.Mass[row] / m.Unit)
		exponents, asked = exponents+exponent, asked+1
	}
	for k := range min(len(m.Shapes), polled) {
		ask(int(m.Shapes[k*len(m.Shapes)/min(len(m.Shapes), polled)].Row))
	}
	most := 2 * asked
	for row := range w.Sleepers.Rows {
		if asked == most {
			break
		}
		ask(row)
	}
	if max(exponents, -exponents) > 20*asked {
		m.Unit = math.Ldexp(m.Unit, exponents/asked)
	}
}

// Outruns says that a velocity covers more than a length in a substep.
func (m *Model) Outruns(v vec, length float64) bool {
	speed := length * float64(m.Substeps) / m.Horizon
	return v.Dot(v) > speed*speed
}

// Scratch is the memory that one goroutine lends to the model's methods.
type Scratch struct {
	Discs  [2]store.Part   // for MakeDisc
	Heart  store.Part      // another disc
	Near   []Near          // of ObstaclesIn
	Placed []convex.Placed // some of those
}

// NewScratch returns scratch memory that is ready to use.
func NewScratch() *Scratch {
	return &Scratch{Discs: NewDiscs(), Heart: newDisc()}
}

// Weight returns how much of a substep the kick before a sweep lasts: half for the first and the last.
func (s *Step) Weight(sweep int) float64 {
	if sweep == 0 || sweep >= s.Substeps {
		return 0.5
	}
	return 1
}
