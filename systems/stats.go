package systems

import "time"

// Stats say where the last step's time went. The names in them may change between releases.
type Stats struct {
	Systems []SystemStats // in the order that they ran
	// Counts are of the engine's inner work: "full searches" for pairs, and "single searches" of one body.
	Counts map[string]int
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

func (st *Stats) countSearches(full bool, single int) {
	if st.Counts == nil {
		st.Counts = map[string]int{}
	}
	st.Counts["full searches"], st.Counts["single searches"] = 0, single
	if full {
		st.Counts["full searches"] = 1
	}
}

func (st *Stats) add(name string, start time.Time, count int) {
	st.Systems = append(st.Systems, SystemStats{name, time.Since(start), count})
}
