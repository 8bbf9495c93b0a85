package document

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A key is a field of a struct, as its tags describe it:
//
//	json   its name; a field without one that is called Line gets the line of the map
//	doc    what it means
//	is     the range of its numbers (positive, nonnegative, fraction), or the choices of its text
//	for    the values of the key "type" that take it, if not all do
//	need   those that require it, or "all"
//	short  present if a plain value in place of the map stands for this key
type key struct {
	name, doc   string
	index       []int
	of          reflect.Type
	is          []string
	takes, need []string
}

// A layout is the keys of a struct, of which there are at most 64.
type layout struct {
	keys        []key
	kind, short int   // indexes into keys, or −1
	line        []int // the field, if any
}

func layoutOf(t reflect.Type) *layout {
	l := &layout{kind: -1, short: -1}
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Name == "Line" {
			l.line = f.Index
		}
		if name == "" || name == "-" {
			continue
		}
		if name == "type" {
			l.kind = len(l.keys)
		}
		if _, ok := f.Tag.Lookup("short"); ok {
			l.short = len(l.keys)
		}
		words := func(tag string) []string { return strings.Fields(f.Tag.Get(tag)) }
		l.keys = append(l.keys, key{name, f.Tag.Get("doc"), f.Index, f.Type, words("is"), words("for"), words("need")})
	}
	return l
}

func (k *key) serves(kind string) bool {
	return len(k.takes) == 0 || kind == "" || slices.Contains(k.takes, kind)
}

// single reports whether the key holds one value or a pair, and not a list or a map.
func (k *key) single() bool {
	t := k.of
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() != reflect.Slice && t.Kind() != reflect.Map && t.Kind() != reflect.Struct
}

func (k *key) needed(kind string) bool {
	return len(k.need) > 0 && (k.need[0] == "all" || slices.Contains(k.need, kind))
}

// bounds returns the range of the key's numbers, and how to say it.
func (k *key) bounds() (low, high float64, words string) {
	if len(k.is) > 0 {
		switch k.is[0] {
		case "positive":
			return math.SmallestNonzeroFloat64, math.MaxFloat64, "above 0"
		case "nonnegative":
			return 0, math.MaxFloat64, "0 or more"
		case "fraction":
			return 0, 1, "from 0 to 1"
		}
	}
	return -math.MaxFloat64, math.MaxFloat64, "finite"
}

// Suggest returns the end of a message about an unknown word: the nearest known one, and all of them if it is far.
func Suggest(word string, known []string) string {
	if len(known) == 0 || len(word) > 100 {
		return ""
	}
	best, least := "", math.MaxInt
	for _, k := range known {
		if len(k) > 100 {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(k)); d < least {
			best, least = k, d
		}
	}
	for _, k := range known {
		if least > 2 && len(word) > 2 && strings.HasPrefix(k, word) {
			best, least = k, 0
		}
	}
	if usual := synonym(word); slices.Contains(known, usual) {
		best, least = usual, 0
	}
	hint := fmt.Sprintf("; did you mean %q?", best)
	if least > max(2, len(word)/3) && 1 < len(known) && len(known) <= 30 {
		hint += " The choices are " + strings.Join(known, ", ")
	}
	return hint
}

// synonym returns Scree's word for one that other programs use, which spelling would not lead to.
func synonym(word string) string {
	switch word = strings.ToLower(word); word {
	case "disk", "disc", "sphere", "ball":
		return "circle"
	case "rectangle", "rect", "square":
		return "box"
	case "line", "edge":
		return "segment"
	case "diameter":
		return "radius"
	case "timestep", "time_step":
		return "dt"
	case "vertices":
		return "points"
	case "revolute", "pivot", "pin":
		return "hinge"
	case "prismatic":
		return "slider"
	case "weld":
		return "fixed"
	case "rope", "rod":
		return "distance"
	case "bounciness", "elasticity":
		return "restitution"
	}
	return word
}
