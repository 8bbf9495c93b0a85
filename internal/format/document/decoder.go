package document

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// MaxFaults is how many faults a decoder finds before it gives up.
const MaxFaults = 100

// A Decoder fills Go values from nodes, and gathers the faults. Its zero value is ready.
type Decoder struct {
	Parameters map[string]string // what formulas and $name stand for
	Faults     []Fault

	values  map[string]float64
	layouts map[reflect.Type]*layout
}

// A Stream is a list that is decoded an item at a time, so that it is never whole in memory.
type Stream[T any] struct{ list *Node }

type streamer interface {
	start(list *Node)
	item() reflect.Type
}

func (s *Stream[T]) start(list *Node)   { s.list = list }
func (s *Stream[T]) item() reflect.Type { return reflect.TypeFor[T]() }

// Each visits the items, and tells whether each is free of faults. An item lasts for its visit.
func (s *Stream[T]) Each(d *Decoder, visit func(item *T, sound bool)) {
	if s.list == nil {
		return
	}
	var item, zero T
	k := &key{name: "an item of " + s.list.Key}
	d.each(s.list, func(n *Node) {
		before := len(d.Faults)
		item = zero
		d.value(n, reflect.ValueOf(&item).Elem(), k)
		visit(&item, len(d.Faults) == before)
	})
}

// Decode fills what into points to. Name is what messages call it.
func (d *Decoder) Decode(n *Node, name string, into any) {
	d.value(n, reflect.ValueOf(into).Elem(), &key{name: name})
}

// Fail adds a fault.
func (d *Decoder) Fail(line int, format string, args ...any) {
	if !d.Full() {
		d.Faults = append(d.Faults, Fault{line, fmt.Sprintf(format, args...)})
	}
}

// Full reports whether there are too many faults to go on.
func (d *Decoder) Full() bool { return len(d.Faults) >= MaxFaults }

func (d *Decoder) each(list *Node, visit func(*Node)) {
	if f := list.each(func(n *Node) bool { visit(n); return !d.Full() }); f != nil {
		d.Fail(f.Line, "%s", f.Message)
	}
}

func (d *Decoder) expect(n *Node, kind Kind, k *key, what string) bool {
	if n.Kind == kind || kind == List && n.Kind == unread {
		return true
	}
	found := [...]string{"empty", fmt.Sprintf("%.40q", n.Text), "a list", "a map", "a list"}[n.Kind]
	d.Fail(int(n.Line), "%s must be %s, but is %s", k.name, what, found)
	return false
}

func (d *Decoder) value(n *Node, v reflect.Value, k *key) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem(), k)
	case reflect.Float64, reflect.Int64:
		d.number(n, v, k)
	case reflect.String, reflect.Bool:
		d.word(n, v, k)
	case reflect.Array:
		if !d.expect(n, List, k, "a pair, such as [0, 1.5]") {
			return
		}
		if len(n.Items) != v.Len() {
			d.Fail(int(n.Line), "%s must have %d values, not %d; part them by a comma, and write decimals with a point", k.name, v.Len(), len(n.Items))
			return
		}
		for i := range n.Items {
			d.value(&n.Items[i], v.Index(i), k)
		}
	case reflect.Slice:
		d.list(n, v, k)
	case reflect.Map:
		d.table(n, v, k)
	default:
		if s, ok := v.Addr().Interface().(streamer); !ok {
			d.object(n, v, k)
		} else if d.expect(n, List, k, "a list") {
			s.start(n)
		}
	}
}

func (d *Decoder) number(n *Node, v reflect.Value, k *key) {
	if !d.expect(n, Scalar, k, "a number") {
		return
	}
	x, err := d.Number(n.Text)
	switch low, high, words := k.bounds(); {
	case err != nil:
		d.Fail(int(n.Line), "%s is %.40q: %v", k.name, n.Text, err)
	case x < low || x > high:
		d.Fail(int(n.Line), "%s is %g, but must be %s", k.name, x, words)
	case v.CanFloat():
		v.SetFloat(x)
	case x != math.Trunc(x) || math.Abs(x) >= 1<<53:
		d.Fail(int(n.Line), "%s is %g, but must be a whole number below 2^53", k.name, x)
	default:
		v.SetInt(int64(x))
	}
}

func (d *Decoder) word(n *Node, v reflect.Value, k *key) {
	if !d.expect(n, Scalar, k, "a single value") {
		return
	}
	text := n.Text
	if name, ok := strings.CutPrefix(text, "$"); ok && d.Parameters[name] != "" {
		text = d.Parameters[name]
	}
	switch {
	case v.Kind() == reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on", "0", "1"}, strings.ToLower(strings.TrimSpace(text)))
		if v.SetBool(i%2 == 1); i < 0 {
			d.Fail(int(n.Line), "%s is %.40q, but must be true or false", k.name, text)
		}
	case len(k.is) == 0:
		v.SetString(strings.Clone(text)) // or it would keep the whole file in memory
	default:
		if i := slices.Index(k.is, strings.ToLower(strings.TrimSpace(text))); i >= 0 {
			v.SetString(k.is[i])
		} else {
			d.Fail(int(n.Line), "unknown %s %.40q%s", k.name, text, Suggest(text, k.is))
		}
	}
}

func (d *Decoder) list(n *Node, v reflect.Value, k *key) {
	add := func(item *Node) {
		if v.Len() == MaxNodes {
			d.Fail(int(item.Line), "%s has more than %d items", k.name, MaxNodes)
			return
		}
		v.Grow(1)
		v.SetLen(v.Len() + 1)
		d.value(item, v.Index(v.Len()-1), k)
	}
	if of := v.Type().Elem().Kind(); n.Kind == Scalar && of == reflect.String || n.Kind == Map && of == reflect.Struct {
		add(n) // a list of one needs no brackets
	} else if d.expect(n, List, k, "a list") {
		d.each(n, add)
	}
}

func (d *Decoder) table(n *Node, v reflect.Value, k *key) {
	if !d.expect(n, Map, k, "a map of names to values") {
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	for i := range n.Items {
		item := &n.Items[i]
		name, value := reflect.ValueOf(strings.Clone(item.Key)), reflect.New(v.Type().Elem()).Elem()
		if v.MapIndex(name).IsValid() {
			d.Fail(int(item.Line), "%s has %.40q twice; remove one", k.name, item.Key)
		}
		d.value(item, value, &key{name: item.Key})
		v.SetMapIndex(name, value)
	}
}

func (d *Decoder) layout(t reflect.Type) *layout {
	if d.layouts == nil {
		d.layouts = map[reflect.Type]*layout{}
	}
	l := d.layouts[t]
	if l == nil {
		l = layoutOf(t)
		d.layouts[t] = l
	}
	return l
}

func (d *Decoder) object(n *Node, v reflect.Value, owner *key) {
	l := d.layout(v.Type())
	if l.line != nil {
		v.FieldByIndex(l.line).SetInt(int64(n.Line))
	}
	if n.Kind == Scalar && l.short >= 0 {
		d.value(n, v.FieldByIndex(l.keys[l.short].index), owner)
		return
	}
	if n.Kind != Map && l.short >= 0 {
		d.expect(n, Map, owner, "a single value, or a map with keys from "+strings.Join(l.names(""), ", "))
		return
	}
	if !d.expect(n, Map, owner, "a map of keys and values") {
		return
	}
	var kind string
	if item := n.Get("type"); l.kind >= 0 && item != nil && item.Kind != Null {
		field := v.FieldByIndex(l.keys[l.kind].index)
		d.value(item, field, &l.keys[l.kind])
		kind = field.String()
	}
	var seen, given uint64
	for i := 0; i < len(n.Items) && !d.Full(); i++ {
		item := &n.Items[i]
		at := l.find(item.Key, kind)
		if at < 0 {
			d.unknown(item, l, kind)
			continue
		}
		if seen&(1<<at) != 0 {
			d.Fail(int(item.Line), "the key %q is given twice; remove one", item.Key)
		} else if item.Kind == Null && item.Text == "" && l.keys[at].single() {
			d.Fail(int(item.Line), "%s has no value; give it one, or remove it", item.Key)
		} else if item.Kind != Null {
			if given |= 1 << at; at != l.kind {
				d.value(item, v.FieldByIndex(l.keys[at].index), &l.keys[at])
			}
		}
		seen |= 1 << at
	}
	for i := range l.keys {
		if k := &l.keys[i]; given&(1<<i) == 0 && k.needed(kind) {
			d.Fail(int(n.Line), "%q is missing; add it (%s)", k.name, k.doc)
		}
	}
}

func (l *layout) find(name, kind string) int {
	for i := range l.keys {
		if l.keys[i].name == name && l.keys[i].serves(kind) {
			return i
		}
	}
	return -1
}

func (l *layout) names(kind string) (known []string) {
	for i := range l.keys {
		if l.keys[i].serves(kind) {
			known = append(known, l.keys[i].name)
		}
	}
	return known
}

func (d *Decoder) unknown(item *Node, l *layout, kind string) {
	known := l.names(kind)
	switch {
	case l.find(item.Key, "") >= 0:
		d.Fail(int(item.Line), "type %s does not take %q; its keys are %s", kind, item.Key, strings.Join(known, ", "))
	case item.Key != "" && isDigit(item.Key[0]):
		d.Fail(int(item.Line), "unknown key %.40q; write decimals with a point", item.Key)
	default:
		d.Fail(int(item.Line), "unknown key %.40q%s", item.Key, Suggest(item.Key, known))
	}
}
