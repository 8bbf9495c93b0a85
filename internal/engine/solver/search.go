package solver

import (
	"math"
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
	if err := s.sort(); err != nil {
		return err
	}
	if err := s.pack(nil); err != nil {
		return err
	}
	s.ended = s.pairs.Forget(s.ended)
	s.world.Unflag()
	return nil
}

// sort lists the awake bodies and orders them by place, until that wakes no more.
func (s *Solver) sort() error {
	for first, again := true, true; again; first = false {
		if err := s.enrol(nil); err != nil {
			return err
		}
		if s.model.Steer(); first && s.islands.WakeBesideScenery() {
			continue
		}
		s.search.Sort(nil)
		again = s.islands.Wake(s.search.Reached()) || s.search.SortRows()
	}
	unit := s.model.Unit
	if s.model.Weigh(); s.model.Unit != unit {
		s.pairs.Scale(float32(unit/s.model.Unit), math.MaxFloat32)
	}
	return nil
}

// enrol brings the model up to date with the world, or unless that is nil with a saved roll.
func (s *Solver) enrol(roll []model.Member) error {
	if s.model.Current() {
		return nil
	}
	err := s.model.Enrol(roll)
	s.tiling.Renumber()
	return err
}

// pack cuts the sorted shapes into tiles, and fills those with batches.
// It samples the kinematic bodies afresh, unless it is given their saved samples.
func (s *Solver) pack(kinematics []model.Sample) error {
	s.search.Tile(s.Settings.Events.Any())
	s.model.PlaceKinematics(kinematics)
	s.joints.Deal()
	s.pairs.Begin()
	s.pairs.Recollect()
	s.pool.Run(len(s.tiling.Tiles), s.packTask)
	if err := s.search.Check(); err != nil {
		s.startFrom(s.pairs.Salvage(s.ended))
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
