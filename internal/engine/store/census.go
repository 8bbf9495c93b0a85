package store

import "github.com/scree2d/scree/spatial"

// A Census sorts the bodies by what they are, so that no job need look at those that it has nothing to do with.
// The first four sets part the enabled bodies among them.
type Census struct {
	Statics, Kinematics, Awake, Sleepers Set

	Lively  Set // Kinematics and Awake: the only rows that a step writes
	Sensing Set // enabled, with a sensor
	Pushed  Set // with a force or a torque
	Flagged Set // marked Changed

	// Two worlds whose stamps of a page are equal have the same rows there, but for the Lively ones.
	// Two whose stamps of the slots are equal have the same Slots and FreeSlots.
	stamps     []stamp
	slotsStamp stamp
	author     *uint64 // this world's count of stamps
}

type stamp struct {
	author *uint64
	number uint64
}

func (c *Census) newStamp() stamp {
	if c.author == nil {
		c.author = new(uint64)
	}
	*c.author++
	return stamp{c.author, *c.author}
}

func (c *Census) sets() [8]*Set {
	return [...]*Set{&c.Statics, &c.Kinematics, &c.Awake, &c.Sleepers, &c.Lively, &c.Sensing, &c.Pushed, &c.Flagged}
}

func (c *Census) reserve(rows int) {
	pages := (rows + PageRows - 1) / PageRows
	for _, s := range c.sets() {
		s.reserve(pages)
	}
	c.stamps = reach(c.stamps, pages)
}

// Count takes the census of all rows, after they were filled by hand.
func (w *World) Count() {
	w.count(0, len(w.Entity))
	w.slotsStamp = w.newStamp()
}

// count takes the census of some rows, which may have changed in any way.
func (w *World) count(low, high int) {
	for low < high {
		page := low / PageRows
		end := min(high, (page+1)*PageRows)
		w.countPage(page, low, end)
		low = end
	}
}

func (w *World) countPage(page, low, high int) {
	var static, kinematic, disabled, asleep, sensing, pushed, flagged, bodies uint64
	for row := low; row < min(high, w.Bodies); row++ {
		at, flags, d := uint(row)%PageRows, w.State[row].Flags, w.Detail[row]
		static, kinematic = static|Bit(flags&Static != 0)<<at, kinematic|Bit(flags&Kinematic != 0)<<at
		disabled, asleep = disabled|Bit(flags&Disabled != 0)<<at, asleep|Bit(flags&Asleep != 0)<<at
		sensing, pushed = sensing|Bit(d != nil && d.Senses)<<at, pushed|Bit(w.pushed(row))<<at
		flagged, bodies = flagged|Bit(flags&Changed != 0)<<at, bodies|1<<at
	}
	among, free := (1<<(high-low)-uint64(1))<<(low%PageRows), bodies&^(static|kinematic|disabled)
	lively := kinematic&^disabled | free&^asleep
	if lively&w.Lively.pages[page] != among {
		w.stamps[page] = w.newStamp()
	}
	w.Statics.put(page, among, static&^disabled)
	w.Kinematics.put(page, among, kinematic&^disabled)
	w.Awake.put(page, among, free&^asleep)
	w.Sleepers.put(page, among, free&asleep)
	w.Lively.put(page, among, lively)
	w.Sensing.put(page, among, sensing&^disabled)
	w.Pushed.put(page, among, pushed)
	w.Flagged.put(page, among, flagged)
}

func (w *World) pushed(row int) bool { return w.Force[row] != spatial.Vec{} || w.Torque[row] != 0 }
