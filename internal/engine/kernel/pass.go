package kernel

// Pass is what all lanes of one sweep share.
//
// A step is kick, drift, kick, … drift, kick. The first and last kicks last half a
// substep, so impulses kept from the sweep before are scaled to this one's length.
type Pass struct {
	Bodies  []Body
	Facings []Facing

	H, InvH  float32 // the substep, s
	Kick     float32 // how long this sweep's impulses act, s
	Carry    float32 // Kick over that of the sweep before
	Keep     float32 // 0 to start the step's totals afresh, else 1
	Substeps float32

	// A soft constraint's impulse is Soft·(P − m·(v + Rate·C)): an implicit damped spring.
	Soft, Rate           float32
	Yield                float32 // the overlap at rest, for each m/s that a whole substep's impulse gives
	JointSoft, JointRate float32
	Push                 float32 // the fastest that overlap is undone, in sizes a second
	Backstop             float32 // how deep, in sizes, what missed its bounce may go before it is stopped
	Threshold            float32 // slower impacts do not bounce, m/s

	// For the kick that follows this sweep's drift.
	NextKick, NextCarry, NextWeight float32
	Ahead                           float32 // how far ahead leashes are checked, s
}
