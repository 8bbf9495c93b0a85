package bench

import "github.com/scree2d/scree/systems"

// Config returns the settings to step the workload with: the engine's defaults, without sleep in all but dolls.
func (s Setup) Config() systems.Config {
	return systems.Config{Gravity: s.Gravity, RestitutionThreshold: s.RestitutionThreshold, NoSleep: !s.sleep}
}
