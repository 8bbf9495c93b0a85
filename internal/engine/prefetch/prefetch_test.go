package prefetch

import (
	"math"
	"slices"
	"testing"
)

func TestAskingForAnythingChangesNothing(t *testing.T) {
	type record struct{ head, body [20]float64 }
	for _, n := range []int{0, 1, 100} {
		table := make([]record, n)
		for i := range table {
			table[i].head[0], table[i].body[3] = 1, float64(i)
		}
		before := slices.Clone(table)
		for _, indices := range [][]int32{nil, {0}, {-1, math.MinInt32, math.MaxInt32, 7}} {
			if Each(table, indices); n > 0 {
				EachField(table, &table[0].body, indices)
				Field(table, &table[0].body)
			}
		}
		if All(table); !slices.Equal(table, before) {
			t.Errorf("a table of %d has changed", n)
		}
	}
}
