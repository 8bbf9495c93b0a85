package gravity

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

const (
	leafBodies = 12
	taskBodies = 512
	// opening is θ: two cells act as wholes when their radii sum to less than θ times their distance.
	opening = 0.5
)

// A cell is a group of nearby bodies. Cells are in preorder, so a first child follows its parent.
type cell struct {
	span
	center     spatial.Vec // of mass
	radius     float64     // about the centre, holding every body
	mass       float64
	xx, xy, yy float64 // second moments about the centre
	after      int32   // the first cell outside this one's subtree
}

func (c *cell) leaf() bool { return c.end-c.first <= leafBodies }

// apart reports whether two cells may act on each other as wholes.
func (c *cell) apart(other *cell) bool {
	d, reach := c.center.Sub(other.center), c.radius+other.radius
	return reach*reach < opening*opening*d.Dot(d) && d.Dot(d) >= coincident
}

// opensBefore reports whether c is the one to open, of two cells that are not both leaves.
func (c *cell) opensBefore(other *cell) bool {
	return other.leaf() || !c.leaf() && c.radius > other.radius
}

func (s *Solver) children(i int32) (a, b int32) { return i + 1, s.cells[i+1].after }

// addCell adds the cell of a tree node, and those below it.
func (s *Solver) addCell(node int32, inTask bool) {
	bounds, first, count := s.tree.Node(node)
	self := int32(len(s.cells))
	c := cell{span: span{s.exact + first, s.exact + first + count}}
	s.cells = append(s.cells, c)
	if !inTask && count <= taskBodies {
		s.roots, inTask = append(s.roots, self), true
	}
	var pieces [leafBodies]piece
	if c.leaf() {
		for i, b := range s.bodies[c.first:c.end] {
			pieces[i].body = b
		}
		c.gather(bounds, pieces[:count])
	} else {
		left, right := s.tree.Children(node)
		for i, half := range [2]int32{left, right} {
			child := len(s.cells)
			s.addCell(half, inTask)
			h := &s.cells[child]
			pieces[i] = piece{body{h.center, h.mass}, h.radius}
			c.xx, c.xy, c.yy = c.xx+h.xx, c.xy+h.xy, c.yy+h.yy
		}
		c.gather(bounds, pieces[:2])
	}
	c.after = int32(len(s.cells))
	s.cells[self] = c
}

// A piece is a body or a smaller cell.
type piece struct {
	body
	radius float64
}

// gather finds a cell's mass, centre and radius, and adds the moments of its pieces' centres.
func (c *cell) gather(bounds spatial.Rect, pieces []piece) {
	c.center = bounds.Center()
	var moment spatial.Vec
	for _, p := range pieces {
		c.mass += p.mass
		moment = moment.Add(p.at.Sub(c.center).Scale(p.mass))
	}
	if c.mass > 0 {
		c.center = c.center.Add(spatial.V(moment.X/c.mass, moment.Y/c.mass))
	}
	for _, p := range pieces {
		d := p.at.Sub(c.center)
		c.radius = max(c.radius, d.Len()+p.radius)
		c.xx += float64(p.mass * d.X * d.X)
		c.xy += float64(p.mass * d.X * d.Y)
		c.yy += float64(p.mass * d.Y * d.Y)
	}
	low, high := c.center.Sub(bounds.Min), bounds.Max.Sub(c.center)
	c.radius = min(c.radius, spatial.V(max(low.X, high.X), max(low.Y, high.Y)).Len())
}

// interact adds the field of the source cell throughout the target, opening the
// larger of the two until they are far apart or both are leaves.
func (s *Solver) interact(target, source int32) {
	t, from := &s.cells[target], &s.cells[source]
	if from.mass == 0 {
		return
	}
	switch {
	case t.apart(from):
		d := t.center.Sub(from.center)
		s.local[target].addCell(from, d, d.Dot(d)+s.soften2)
	case t.leaf() && from.leaf():
		s.sumPairs(t.span, from.span)
	case t.radius+from.radius == 0:
		s.sumHeap(t, from)
	case t.opensBefore(from):
		a, b := s.children(target)
		s.interact(a, source)
		s.interact(b, source)
	default:
		a, b := s.children(source)
		s.interact(target, a)
		s.interact(target, b)
	}
}

// sumHeap is sumPairs for bodies all at one point, without visiting every pair.
func (s *Solver) sumHeap(t, from *cell) {
	if s.soften2 < coincident {
		return
	}
	for i := t.first; i < t.end; i++ {
		others := from.mass
		if from.first <= i && i < from.end {
			others -= s.bodies[i].mass
		}
		s.fields[i].depth += others / math.Sqrt(s.soften2)
	}
}

// passDown hands a cell's expansion to its children, and in the end to its bodies.
func (s *Solver) passDown(i int32) {
	c := &s.cells[i]
	if c.leaf() {
		for j := c.first; j < c.end; j++ {
			far, f := s.local[i].at(s.bodies[j].at.Sub(c.center)), &s.fields[j]
			f.pull, f.depth = f.pull.Add(far.pull), f.depth+far.depth
		}
		return
	}
	a, b := s.children(i)
	for _, child := range [2]int32{a, b} {
		s.local[child].addShifted(s.local[i], s.cells[child].center.Sub(c.center))
		s.passDown(child)
	}
}
