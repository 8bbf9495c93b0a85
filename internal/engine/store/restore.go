package store

import (
	"fmt"
	"maps"
)

// Restore makes w a copy of from, in the memory it has, and takes its counters
// past those of both. Components that only w knows stay registered, and empty.
// On an error, which only components can cause, w is as it was.
func (w *World) Restore(from *World) error {
	columns, err := w.matchColumns(from)
	if err != nil {
		return err
	}
	w.Bodies = from.Bodies
	w.Resize(len(from.Entity))
	copy(w.Entity, from.Entity)
	copy(w.Position, from.Position)
	copy(w.Angle, from.Angle)
	copy(w.Velocity, from.Velocity)
	copy(w.AngularVelocity, from.AngularVelocity)
	copy(w.Mass, from.Mass)
	copy(w.Inertia, from.Inertia)
	copy(w.Force, from.Force)
	copy(w.Torque, from.Torque)
	copy(w.Wraps, from.Wraps)
	copy(w.Radius, from.Radius)
	copy(w.State, from.State)
	copy(w.Detail, from.Detail)
	w.restoreColumns(columns)

	w.Slots, w.FreeSlots = copied(w.Slots, from.Slots), copied(w.FreeSlots, from.FreeSlots)
	w.Joints, w.FreeJoints = copied(w.Joints, from.Joints), copied(w.FreeJoints, from.FreeJoints)
	w.graph = graph{copied(w.graph.first, from.graph.first), copied(w.graph.links, from.graph.links)}
	w.Moves, w.moveOf = copied(w.Moves, from.Moves), copied(w.moveOf, from.moveOf)
	w.Materials = copied(w.Materials, from.Materials)
	if !maps.Equal(w.Overrides, from.Overrides) {
		w.Overrides = maps.Clone(from.Overrides)
	}
	w.Period, w.Steps, w.Time, w.Sleepers = from.Period, from.Steps, from.Time, from.Sleepers
	w.Forced, w.Flagged, w.Written = from.Forced, from.Flagged, from.Written
	w.Layout, w.Scenery, w.Edits = max(w.Layout, from.Layout), max(w.Scenery, from.Scenery), max(w.Edits, from.Edits)
	w.Rearranged(Static)
	w.Restores, w.Naps = w.Restores+1, w.Naps+1
	if from.Writing() {
		w.notice(from.watch.before)
	}
	return nil
}

// matchColumns returns from's components, those held as bytes decoded where w knows their types.
func (w *World) matchColumns(from *World) ([]*Column, error) {
	columns, shared, total := from.Columns, true, len(w.Columns)
	for i, source := range from.Columns {
		own := w.Column(source.Name)
		if own == nil {
			total++
		}
		if own == nil || own.Values.raw() || own.Values.accepts(source.Values) {
			continue
		}
		decoded, err := own.decoded(source)
		if err != nil {
			return nil, fmt.Errorf("component %q: %w", source.Name, err)
		}
		if shared {
			columns, shared = copied(nil, columns), false
		}
		columns[i] = decoded
	}
	if total > MaxComponents {
		return nil, Invalid("a world has at most %d components", MaxComponents)
	}
	return columns, nil
}

func (w *World) restoreColumns(columns []*Column) {
	for _, own := range w.Columns {
		own.resize(0)
	}
	for _, source := range columns {
		own := w.Column(source.Name)
		if own == nil {
			own = &Column{Name: source.Name}
			w.Columns = append(w.Columns, own)
		}
		if own.Values == nil || own.Values.raw() {
			own.Format, own.Values = source.Format, source.Values.empty()
		}
		own.Has = copied(own.Has, source.Has)
		own.Values.assign(source.Values, source.Has)
	}
	for _, own := range w.Columns {
		own.resize(len(w.Entity))
	}
}
