package solver

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
)

// searched says that the last search still holds, or can be patched.
func (s *Solver) searched() bool { return s.search.Valid() && !s.joints.Misdealt() }

// searchAll finds all pairs anew, and packs them with what they held before.
func (s *Solver) searchAll() error {
	s.Report.Searched = true
	s.search.SetValid(false)
	if err := s.model.CheckPeriod(); err != nil {
		return err
	}
	s.model.LookAhead()
	s.world.SweepBonds()
	if !s.pairs.ByName() && s.model.Retired() { // its contacts go on as walls', which are recalled by name
		s.startFrom(s.held(nil))
	}
	s.pairs.Remember(s.Settings.Events.Any())
	s.sort()
	if err := s.pack(nil); err != nil {
		return err
	}
	s.ended = s.pairs.Forget(s.ended)
	s.world.Unflag()
	return nil
}

// sort lists the awake bodies and orders them by place, until that wakes no more.
func (s *Solver) sort() {
	for first, again := true, true; again; first = false {
		s.enrol(nil)
		s.model.Steer()
		if first && s.islands.WakeBesideScenery() {
			continue
		}
		s.search.Sort(nil)
		again = s.islands.Wake(s.search.Reached()) || s.search.SortRows()
	}
	unit := s.model.Unit
	if s.model.Weigh(); s.model.Unit != unit {
		s.pairs.Scale(float32(unit/s.model.Unit), math.MaxFloat32)
	}
}

// enrol brings the model up to date with the world, or unless that is nil with a saved roll.
func (s *Solver) enrol(roll []model.Member) {
	if !s.model.Current() {
		s.model.Enrol(roll)
		s.tiling.FollowEnrol()
	}
}

// pack cuts the sorted shapes into tiles, and fills those with batches.
// It samples the kinematic bodies afresh, unless it is given their saved samples.
func (s *Solver) pack(kinematics []model.Sample) error {
	s.search.Tile(s.Settings.Events.Any())
	s.model.PlaceKinematics(kinematics)
	s.joints.Deal()
	s.forces.Deal()
	s.pairs.Begin()
	s.pairs.Register()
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
		s.narrow.FindSeams(&s.tiling.Tiles[k])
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
		s.forces.Pack(t, p)
		p.End(t)
	}
}

func (s *Solver) plan() {
	if s.impacts.Plan(); s.model.Law == law.Rigid {
		s.schedule.Plan(len(s.tiling.Tiles), s.impacts.Reach)
	} else {
		s.schedule.Plan(len(s.tiling.Tiles), func(k int) []int32 { return s.tiling.Tiles[k].Writes })
	}
}

// held appends what the contacts of awake bodies hold, with those whose end has yet to be told.
func (s *Solver) held(saved []pairs.Saved) []pairs.Saved {
	return pairs.AppendOwed(slices.AppendSeq(saved, s.pairs.Holding), s.ended)
}

// startFrom forgets the last search, and leaves the next to go on from saved contacts.
func (s *Solver) startFrom(saved []pairs.Saved) {
	s.model.Forget()
	s.tiling.Forget()
	s.pairs.StartFrom(saved)
	s.search.Reset()
	s.ended = s.ended[:0]
}
