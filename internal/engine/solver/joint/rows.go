package joint

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// A Row is one thing that a joint holds against a sudden blow: the speed
// Along·(vb − va) + LeverB·ωb − LeverA·ωa, which should be Speed, is kept by an impulse from Low to High.
// A row that only turns has no Along. Springs are forces, and hold nothing in an instant.
type Row struct {
	Along                 vec
	LeverA, LeverB, Speed float64
	Low, High             float64
}

// MostRows is how many rows a joint can have.
const MostRows = 4

// Rows appends those of a lane of pins or of lines, as its bodies stand now.
func (s *Set) Rows(rows []Row, b *kernel.JointBatch, i int32, pin bool) []Row {
	m, p, q := s.model, &s.tiling.Records[b.A[i]].Place, &s.tiling.Records[b.B[i]].Place
	turnA := s.rotation(b.A[i])
	ra, rb := turnA.Apply(lane.Widen(b.AX[i], b.AY[i])), s.rotation(b.B[i]).Apply(lane.Widen(b.BX[i], b.BY[i]))
	// A joint that is going to break holds only as much as it takes to break it.
	j, force, torque := &m.World.Joints[b.Joint[i]], math.Inf(1), math.Inf(1)
	if j.BreakForce > 0 {
		force = 2 * j.BreakForce * m.DT / m.Unit
	}
	if j.BreakTorque > 0 {
		torque = 2 * j.BreakTorque * m.DT / m.Unit
	}
	along := func(n vec) Row {
		return Row{Along: n, LeverA: ra.Cross(n), LeverB: rb.Cross(n), Low: -force, High: force}
	}
	turn := Row{LeverA: 1, LeverB: 1, Low: -torque, High: torque}
	if pin {
		if b.Stiffness[i]+b.Damping[i] == 0 {
			rows = append(rows, along(vec{X: 1}), along(vec{Y: 1}))
		}
		return s.driveRows(rows, turn, &b.Drive, i, float64(q.Turn-p.Turn))
	}
	d := lane.Widen(b.OX[i], b.OY[i]).Add(lane.Widen(q.X-p.X, q.Y-p.Y)).Add(rb.Sub(ra))
	n := d.Unit()
	if axis := lane.Widen(b.AxisX[i], b.AxisY[i]); axis != (vec{}) {
		n, ra = turnA.Apply(axis), ra.Add(d)
		rows = append(rows, along(n.Perp()))
	}
	if b.Locked[i] > 0 {
		rows = append(rows, turn)
	} else if b.TurnMax[i] > 0 {
		rows = append(rows, s.motorRow(turn, b.TurnSpeed[i], b.TurnMax[i]))
	}
	return s.driveRows(rows, along(n), &b.Drive, i, n.Dot(d))
}

func (s *Set) rotation(record int32) convex.Rotation {
	f := s.tiling.Facings[record]
	return convex.Rotation{Cos: float64(f.Cos), Sin: float64(f.Sin)}.Then(convex.Turn(float64(s.tiling.Records[record].Place.Turn)))
}

// driveRows appends the rows of a free coordinate that stands at x: its motor, and a limit that it has reached.
func (s *Set) driveRows(rows []Row, r Row, d *kernel.Drive, i int32, x float64) []Row {
	if d.Max[i] > 0 {
		rows = append(rows, s.motorRow(r, d.Speed[i], d.Max[i]))
	}
	x += float64(d.Offset[i])
	low, high := x <= float64(d.Low[i]) || d.PL[i] > 0, x >= float64(d.High[i]) || d.PL[i] < 0
	switch {
	case d.Low[i] == d.High[i]:
	case low:
		r.Low = 0
	case high:
		r.High = 0
	default:
		return rows
	}
	return append(rows, r)
}

// motorRow gives a motor what it can do in a substep.
func (s *Set) motorRow(r Row, speed, force float32) Row {
	most := min(float64(force)*s.model.H, r.High)
	r.Speed, r.Low, r.High = float64(speed), -most, most
	return r
}

// Bear adds the impulse of a row, which has this Along, to a lane's totals for the step.
func Bear(b *kernel.JointBatch, i int32, along vec, impulse float64) {
	if along == (vec{}) {
		b.SL[i] += float32(impulse)
		return
	}
	x, y := lane.Narrow(along.Scale(impulse))
	b.SX[i], b.SY[i] = b.SX[i]+x, b.SY[i]+y
}
