package document

import (
	"encoding/json"
	"errors"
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
	for _, saved := range []string{"a: é\n", "\ufeffa: é\r\n", "a: \xe9\r", "\xff\xfea\x00:\x00 \x00\xe9\x00", "a\x00:\x00 \x00\xe9\x00", "\x00a\x00:\x00 \x00\xe9", strings.Repeat("\n", 1e5) + "a: é", "---\na: é\n---\n", "```yaml\na: é\n```\n", `{"a": "\u00e9",}`} {
		text, err := Read(strings.NewReader(saved), 0)
		if root, parseErr := Parse(text, ""); err != nil || parseErr != nil || root.Get("a").Text != "é" {
			t.Errorf("%q gives %v, %v, %v", saved, root, err, parseErr)
		}
	}
}

func TestYAMLSyntaxErrorsNameTheLineToMend(t *testing.T) {
	for text, want := range map[string]int{
		"a: b: c\nd: 1\n":        1,
		"a: 1\nb: [0, 1\nc: 2\n": 2,
		"a: 1\nb: [0, 1\n\n\n":   2,
		"a: [0, 1\nb: 2\nc: 3\n": 1,
		"a: 1\nb: [\n  [1, 2],\n  [3, 4]\n  [5, 6],\n  [7, 8]\n]\n": 4,
		"a: 1\nb: [0, 1]]\nc: 2\n":                                  2,
		"a: 1\nb: \"open\nc: 2\nd: 3\n":                             2,
		"a: 1\nb 2\n\nc: 3\n":                                       2,
		"a: 1\nb:2\nc: 3\n":                                         2,
		"a: 1\nb: 2\n  c: 3\n":                                      3,
		"a: 1\nb:\n\t- 2\n":                                         3,
		"a: 1\nb: 2\nc: *none\n":                                    3,
		"a: 1\nb: 2\nc: \x01\n":                                     3,
		"a: 1\nb:\n  - {c: 1\n  - {c: 2}\n":                         3,
		"a: 1\nb:\n  - c: 1\n    d: 2\n   e: 3\n":                   5,
		"a: 1\nb:\n  - 1\n  - 2\n  c: 3\n":                          5,
		"a: 1\nb: [\n  [1, 2],\n  [3, 4] [5, 6]\n]\n":               4,
		"{a: 1,\n b: 2,\n c: [1, 2}}\n":                             3,
		"a: 1\r\n\r\n# note\r\nb: @\r\n":                            4,
	} {
		_, err := Parse(text, "s.yaml")
		if f, ok := errors.AsType[*Fault](err); !ok || f.Line != want {
			t.Errorf("%q gives %v, want line %d", text, err, want)
		}
	}
}

func TestYAMLThatBendsTheStandardIsRead(t *testing.T) {
	for _, text := range []string{"a: [1, 2]# note\n", "a: [1,\n2\n]\n"} {
		if root, err := Parse(text, "s.yaml"); err != nil || len(root.Get("a").Items) != 2 {
			t.Errorf("%q gives %v, %v", text, root, err)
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
