package joint

// distance: |anchor B − anchor A| is the length, or for a rope lies within the limits.
func (l *loader) distance() {
	if d := &l.lanes.Drive; l.joint.Limited {
		l.limit(0)
	} else {
		d.Low[l.i], d.High[l.i] = float32(l.joint.Length), float32(l.joint.Length)
	}
}
