package solver

// sweepTile is one task: a tile's part in one sweep.
func (s *Solver) sweepTile(t *tile, number int, wk *worker) {
	if number == loading {
		s.loadTile(t)
		return
	}
	if wk.sweep = s.sweepAt(number); !t.dormant {
		s.solveTile(t, wk)
	}
	for _, u := range t.finishes {
		if !s.tiles[u].dormant {
			s.finishTile(&s.tiles[u], wk)
		}
	}
}

// plain says that the tile's contacts need none of what the fuller kernels add.
func (s *Solver) plain(t *tile) bool { return !t.fancy && s.world.Sleepers == 0 }

// solveTile solves the joints and contacts among dynamic bodies that a tile owns.
func (s *Solver) solveTile(t *tile, wk *worker) {
	k, p := s.Kernels, &wk.sweep.bodies
	s.sweepJoints(t, wk.sweep)
	if len(t.discs) > 0 {
		switch last := wk.sweep.last; {
		case wk.sweep.warms:
			k.WarmDiscs(t.discs, p)
		case last && s.plain(t):
			k.RelaxPlainDiscs(t.discs, p)
		case last:
			k.RelaxDiscs(t.discs, p)
		case s.plain(t):
			k.SolvePlainDiscs(t.discs, p)
		case !t.bouncy || s.bounceDiscs(t, wk):
			k.SolveDiscs(t.discs, p)
		}
	}
	s.sweepManifolds(t, looseList, p, wk)
	if wk.sweep.number == warming {
		if discs, loose := s.unwedge(t, discList), s.unwedge(t, looseList); discs || loose {
			k.SurveyDiscs(t.discs, p)
			k.SurveyManifolds(t.loose, p)
		}
	}
	if wk.sweep.last {
		s.reportContacts(t, discList)
		s.reportContacts(t, looseList)
	}
}

// finishTile runs when nothing more will write a tile's bodies in this sweep. Walls come last,
// so that they have the last word, and the bodies move on while they are still in cache.
func (s *Solver) finishTile(t *tile, wk *worker) {
	s.sweepManifolds(t, wallList, &wk.sweep.walls, wk)
	switch {
	case wk.sweep.warms:
		if wk.sweep.number == warming && s.unwedge(t, wallList) {
			s.Kernels.SurveyManifolds(t.walls, &wk.sweep.walls)
		}
	case wk.sweep.last:
		s.reportContacts(t, wallList)
		s.storeTile(t)
	default:
		if len(t.walls) > 0 {
			s.guard(t.walls, wk)
		}
		blocks := s.blocksOf(t)
		s.placeGhosts(t, wk.sweep.number+1)
		s.Kernels.AdvanceBodies(blocks, &wk.sweep.bodies)
		s.unguard(wk)
		for k := range blocks {
			t.held = t.held || blocks[k].Held != 0
			for i := range lanesOf(blocks[k].Strays) {
				t.strays = append(t.strays, blocks[k].First+i)
			}
		}
		s.fence(t, wk)
	}
}
