package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// kernels lists the methods of Set that take batches and a pass.
func kernels() (methods []reflect.Method) {
	for method := range reflect.TypeFor[Set]().Methods() {
		if method.Type.NumIn() == 3 && method.Type.In(1).Kind() == reflect.Slice {
			methods = append(methods, method)
		}
	}
	return methods
}

// The records of a trial are groups of Lanes, followed by a group for spare lanes.
const (
	groups  = 3
	records = groups * Lanes
)

// A trial is random input for a kernel. The same seed gives the same trial.
type trial struct {
	random        *rand.Rand
	seed          uint64
	groups        []int // that the batch being filled may use, or nil for any
	batches, pass reflect.Value
}

func newTrial(kernel reflect.Method, seed uint64, batches int) *trial {
	t := &trial{
		random:  rand.New(rand.NewPCG(seed, 1)),
		seed:    seed,
		batches: reflect.MakeSlice(kernel.Type.In(1), batches, batches),
		pass:    reflect.New(kernel.Type.In(2).Elem()),
	}
	t.fill(t.pass.Elem(), 0)
	for b := range batches {
		count := min(t.random.IntN(Lanes+6), Lanes)
		t.fill(t.batches.Index(b), count)
		t.batches.Index(b).FieldByName("Count").SetInt(int64(count))
		if b > 0 && t.batches.Index(b).FieldByName("Apart").IsValid() && t.random.IntN(2) == 0 {
			t.keepApart(t.batches.Index(b-1), t.batches.Index(b))
		}
	}
	return t
}

// keepApart fills two batches anew, with records of different groups. The first may already be apart from the one before.
func (t *trial) keepApart(first, second reflect.Value) {
	if first.FieldByName("Apart").Bool() {
		return
	}
	for k, batch := range []reflect.Value{first, second} {
		t.groups = [][]int{{0, 2}, {1}}[k]
		t.fill(batch, Lanes)
		batch.FieldByName("Count").SetInt(Lanes)
	}
	t.groups = nil
	second.FieldByName("Apart").SetBool(true)
}

func (t *trial) group() int {
	if t.groups != nil {
		return t.groups[t.random.IntN(len(t.groups))]
	}
	return t.random.IntN(groups)
}

// number is positive in some trials, so that roots exist, and in others is often one that ties or overflows.
func (t *trial) number() float32 {
	x := t.random.Float32()
	switch {
	case t.seed%4 == 0:
		return x
	case t.seed%4 == 1 && t.random.IntN(4) == 0:
		return []float32{0, float32(math.Copysign(0, -1)), 1, -1, 0.5}[t.random.IntN(5)]
	case t.seed%4 == 2 && t.random.IntN(50) == 0:
		return []float32{1e-41, 1e30, float32(math.Inf(-1)), float32(math.NaN())}[t.random.IntN(4)]
	}
	return 4 * (x - 0.5)
}

// fill gives lane i only records whose index is i modulo Lanes, so lanes share none. Two indices
// of one lane are often the same, which shows whether scatters keep their order.
func (t *trial) fill(v reflect.Value, count int) {
	switch {
	case !v.CanSet():
		if v.Kind() == reflect.Struct { // an embedded struct's fields may be settable
			t.fillFields(v, count)
		}
	case v.Type() == reflect.TypeFor[Ints]():
		for i := range Lanes {
			v.Index(i).SetInt(records)
			if i < count {
				v.Index(i).SetInt(int64(t.group()*Lanes + i))
			}
		}
	case v.Kind() == reflect.Float32:
		v.SetFloat(float64(t.number()))
	case v.Kind() == reflect.Uint32:
		v.SetUint(uint64(t.random.Uint32()))
	case v.Kind() == reflect.Int32:
		// Spare lanes run on into the following records, so a batch that has any gets records of its own.
		v.SetInt(int64(t.group() * Lanes))
		if count < Lanes {
			v.SetInt(int64(records - count))
		}
	case v.Kind() == reflect.Struct:
		t.fillFields(v, count)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), records+Lanes, records+Lanes))
		fallthrough
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			t.fill(v.Index(i), count)
		}
	}
}

func (t *trial) fillFields(v reflect.Value, count int) {
	for i := range v.NumField() {
		t.fill(v.Field(i), count)
	}
}

// clone shares no memory with its trial, and is much quicker than making another.
func (t *trial) clone() *trial {
	c := &trial{batches: cloneSlice(t.batches), pass: reflect.New(t.pass.Type().Elem())}
	c.pass.Elem().Set(t.pass.Elem())
	cloneTables(c.pass.Elem())
	return c
}

func cloneTables(pass reflect.Value) {
	for i := range pass.NumField() {
		if field := pass.Field(i); field.Kind() == reflect.Slice {
			field.Set(cloneSlice(field))
		} else if field.Kind() == reflect.Struct {
			cloneTables(field)
		}
	}
}

func cloneSlice(v reflect.Value) reflect.Value { return reflect.AppendSlice(reflect.Zero(v.Type()), v) }

func (t *trial) run(kernel reflect.Method, s Set) *trial {
	kernel.Func.Call([]reflect.Value{reflect.ValueOf(s), t.batches, t.pass})
	return t
}

// difference describes the first difference between two trials, outside spare lanes and records.
func (t *trial) difference(want *trial) string {
	for b := range t.batches.Len() {
		count := int(want.batches.Index(b).FieldByName("Count").Int())
		if count == 0 {
			count = Lanes // nothing may have changed
		}
		if d := difference(t.batches.Index(b), want.batches.Index(b), count); d != "" {
			return fmt.Sprintf("batches[%d]%s", b, d)
		}
	}
	if d := difference(t.pass.Elem(), want.pass.Elem(), Lanes); d != "" {
		return "p" + d
	}
	return ""
}

func difference(got, want reflect.Value, count int) string {
	switch got.Kind() {
	case reflect.Float32:
		x, y := got.Float(), want.Float()
		if math.Float64bits(x) != math.Float64bits(y) && (!math.IsNaN(x) || !math.IsNaN(y)) {
			return fmt.Sprintf(" = %v, want %v", x, y)
		}
	case reflect.Struct:
		for i := range got.NumField() {
			if d := difference(got.Field(i), want.Field(i), count); d != "" && got.Type().Field(i).Name != "_" {
				return "." + got.Type().Field(i).Name + d
			}
		}
	case reflect.Array, reflect.Slice:
		n := min(got.Len(), records)
		if got.Type() == reflect.TypeFor[Floats]() {
			n = count
		}
		for i := range n {
			if d := difference(got.Index(i), want.Index(i), count); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
	default:
		if !got.Equal(want) {
			return fmt.Sprintf(" = %#v, want %#v", got, want)
		}
	}
	return ""
}

func TestEverySetGivesTheBitsOfPlainGo(t *testing.T) {
	for _, kernel := range kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			changed := false
			for seed := range uint64(100) {
				input := newTrial(kernel, seed, 3)
				want := input.clone().run(kernel, Scalar)
				changed = changed || input.difference(want) != ""
				for _, s := range Available()[1:] {
					if d := input.clone().run(kernel, s).difference(want); d != "" {
						t.Fatalf("%s, seed %d: %s", s, seed, d)
					}
				}
			}
			if !changed {
				t.Error("the kernel changed nothing")
			}
		})
	}
}

func TestLongSliceRunsLikeItsBatchesOneByOne(t *testing.T) {
	const batches = batchesPerCall + 3
	for _, kernel := range kernels() {
		s := Available()[len(Available())-1]
		input := newTrial(kernel, 0, batches)
		want := input.clone()
		for b := range batches {
			kernel.Func.Call([]reflect.Value{reflect.ValueOf(s), want.batches.Slice(b, b+1), want.pass})
		}
		if d := input.run(kernel, s).difference(want); d != "" {
			t.Errorf("%s on %s: %s", kernel.Name, s, d)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	const batches = 64
	for _, kernel := range kernels() {
		for _, s := range Available() {
			b.Run(kernel.Name+"/"+s.String(), func(b *testing.B) {
				t := newTrial(kernel, 0, batches)
				used := int64(0)
				for i := range batches {
					used += t.batches.Index(i).FieldByName("Count").Int()
				}
				for b.Loop() {
					t.run(kernel, s)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(int64(b.N)*used), "ns/lane")
			})
		}
	}
}
