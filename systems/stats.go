package systems

import "time"

// Stats say where the last step's time went. Which systems there are may change between releases.
type Stats struct {
	Systems  []SystemStats // in the order that they ran
	Searched bool          // all bodies were searched for pairs, and not only those that moved far
	Patched  int           // bodies that were searched alone
}

// SystemStats are one system's part of a step.
type SystemStats struct {
	Name string
	Time time.Duration
	// Count is its work: pairs for "broadphase", pairs and joints for "solver",
	// sleepers for "sleep", events for "events", and zero for a user's system.
	Count int
}

// Stats returns the last step's. They are good until the next.
func (s *Sim) Stats() Stats { return s.stats }

func (st *Stats) add(name string, start time.Time, count int) {
	st.Systems = append(st.Systems, SystemStats{name, time.Since(start), count})
}
