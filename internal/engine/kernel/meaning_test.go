//go:build formulas && amd64 && !amd64.v3

// Elsewhere the compiler may fuse the formulas' products with their sums.

package kernel

import (
	"reflect"
	"testing"
)

func clearMarks(v reflect.Value) {
	switch v.Kind() {
	case reflect.Uint32:
		if v.CanSet() {
			v.SetZero()
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			clearMarks(field)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			clearMarks(v.Index(i))
		}
	default:
	}
}

func TestPlainGoMeansWhatTheFormulaSays(t *testing.T) {
	for _, kernel := range kernels() {
		formula := reflect.ValueOf(formulas()[kernel.Name])
		for seed := range uint64(100) {
			got, want := newTrial(kernel, seed, 3), newTrial(kernel, seed, 3)
			clearMarks(got.batches)
			clearMarks(want.batches)
			for _, batch := range want.batches.Seq2() {
				for i := range int(batch.FieldByName("Count").Int()) {
					formula.Call([]reflect.Value{batch.Addr(), reflect.ValueOf(i), want.pass})
				}
			}
			if d := got.run(kernel, Scalar).difference(want); d != "" {
				t.Errorf("%s, seed %d: %s", kernel.Name, seed, d)
				break
			}
		}
	}
}
