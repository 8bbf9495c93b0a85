package solver

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
)

// searchAll finds all pairs anew, and packs them with what they held before.
func (s *Solver) searchAll() error {
	s.Report.Searched = true
	s.search.SetValid(false)
	s.model.LookAhead()
	if !s.pairs.ByName() && s.model.Retired() { // its contacts go on as walls', which are recalled by name
		s.startFrom(slices.Collect(s.pairs.Holding))
	}
	s.pairs.Remember(s.Settings.Events.Any())
	s.islands.WakeDisturbed(s.pairs)
	if err := s.enrol(); err != nil {
		return err
	}
	if s.search.Sort(nil); s.search.SortRows() {
		_ = s.enrol() // the same bodies have just passed
		s.search.Sort(nil)
	}
	if err := s.pack(nil); err != nil {
		return err
	}
	s.ended = s.pairs.Forget(s.ended)
	s.islands.WakeBesideScenery()
	s.world.Unflag()
	s.model.LoadKinematics()
	s.islands.WakeIslands(s.Settings.Sleep)
	return nil
}

// enrol brings the model up to date with the world's layout.
func (s *Solver) enrol() error {
	if s.model.Current() {
		return nil
	}
	unit := s.model.Unit
	err := s.model.Enrol()
	if s.tiling.Renumber(); s.model.Unit != unit {
		s.pairs.Scale(float32(unit / s.model.Unit))
	}
	return err
}

// pack cuts the sorted shapes into tiles, and fills those with batches.
// It samples the kinematic bodies afresh, unless it is given their saved samples.
func (s *Solver) pack(kinematics []model.Sample) error {
	s.search.Tile(s.Settings.Events.Any())
	s.model.PlaceKinematics(kinematics)
	s.joints.Deal()
	s.pairs.Begin()
	s.pool.Run(len(s.tiling.Tiles), s.packTask)
	if err := s.search.Check(); err != nil {
		s.startFrom(s.pairs.Salvage(s.Report.Searched, s.ended))
		return err
	}
	s.search.PackHubs(s.pairs.EnterLate)
	s.tiling.MakeRecords()
	s.plan()
	for k := range s.tiling.Tiles {
		s.impacts.Outdate(&s.tiling.Tiles[k])
		s.narrow.FindSeams(&s.tiling.Tiles[k], 0)
	}
	s.search.SetValid(true)
	s.islands.Regroup()
	s.islands.SetRoused(true)
	s.reload = true
	return nil
}

func (s *Solver) packTile(k, worker int) {
	t := &s.tiling.Tiles[k]
	t.Empty()
	if p := s.search.Find(t, worker); p != nil {
		s.tiling.Pack(t, p)
		s.pairs.Enter(t, &p.Links)
		s.joints.Pack(t, p)
		p.End(t)
	}
}

func (s *Solver) plan() {
	s.impacts.Plan()
	s.schedule.Plan(len(s.tiling.Tiles), s.impacts.Reach)
}

// startFrom forgets the last search, and leaves the next to go on from saved contacts.
func (s *Solver) startFrom(saved []pairs.Saved) {
	s.model.Forget()
	s.tiling.Forget()
	s.pairs.StartFrom(saved)
	s.search.Reset(s.search.SortAt())
	s.ended = s.ended[:0]
}
