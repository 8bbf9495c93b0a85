package document

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestFormulasFollowTheRulesOfArithmetic(t *testing.T) {
	d := Decoder{Parameters: map[string]string{"a": "2*b", "b": "3"}}
	for text, want := range map[string]float64{"1-2-3": -4, "-2^2": -4, "$a/b/2": 1, "010": 10, "90 deg": math.Pi / 2, "sqrt(1e-2+0.24)*(1+1)": 1} {
		if got, err := d.Number(text); err != nil || math.Abs(got-want) > 1e-14 {
			t.Errorf("%s is %g, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1,5", "1 000", "5 mm", "NaN", "inf", "(1", "1.2.3", "c"} {
		if got, err := d.Number(text); err == nil {
			t.Errorf("%q is taken for %g", text, got)
		}
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	for _, saved := range []string{"a: é\n", "\ufeffa: é\r\n", "a: \xe9\r", "\xff\xfea\x00:\x00 \x00\xe9\x00", "---\na: é\n---\n", "```yaml\na: é\n```\n", `{"a": "\u00e9",}`} {
		text, err := Read(strings.NewReader(saved), 0)
		if root, parseErr := Parse(text, ""); err != nil || parseErr != nil || root.Get("a").Text != "é" {
			t.Errorf("%q gives %v, %v, %v", saved, root, err, parseErr)
		}
	}
}

func FuzzJSONTakesAllThatTheStandardDoes(f *testing.F) {
	f.Add(`{"a": [1e3, {"b": "\"]"}, null, true], "c": -0.5}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseJSON(text); err != nil && json.Valid([]byte(text)) && !strings.Contains(err.Error(), "nested") {
			t.Error(err)
		}
	})
}
