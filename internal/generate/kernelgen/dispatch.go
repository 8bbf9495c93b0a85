package main

import (
	"fmt"
	"strings"
)

// dispatchFile prints the methods of Set for an architecture that has the given vector sets.
func dispatchFile(kernels []*kernel, constraint string, sets ...string) string {
	var l listing
	l.line("%s\n//go:build %s\n\npackage kernel", banner, constraint)
	choose := func(call string) {
		if len(sets) == 0 {
			l.line(call, "Scalar")
			return
		}
		l.line("switch s {")
		for _, set := range sets {
			l.line("case %s:\n%s", set, fmt.Sprintf(call, set))
		}
		l.line("default:\n%s\n}", fmt.Sprintf(call, "Scalar"))
	}
	declare := func(name, signature string) {
		for _, set := range sets {
			l.line("\n//go:noescape\nfunc %s%s%s", name, set, signature)
		}
	}
	for _, k := range kernels {
		signature := fmt.Sprintf("(batches []%s, p *%s)", k.batch, k.pass)
		l.line("\n// %s\nfunc (s Set) %s%s {", k.comment(), k.method(), signature)
		l.line("for len(batches) > 0 {\nn := min(len(batches), batchesPerCall)")
		choose(k.name + "%s(batches[:n], p)")
		l.line("batches = batches[n:]\n}\n}")
		declare(k.name, signature)
	}
	const scanSignature = "(runs []Run, pts *Points, out []Pair) int"
	l.line("\nfunc (s Set) scan%s {", scanSignature)
	choose("return scan%s(runs, pts, out)")
	l.line("}")
	declare("scan", scanSignature)
	return l.String()
}

// comment returns the doc comment of the kernel's method.
func (k *kernel) comment() string {
	rest, ok := strings.CutPrefix(strings.TrimSpace(k.doc), k.name)
	if !ok {
		rest = " runs the formula " + k.name + " on every lane in use."
	}
	return k.method() + strings.ReplaceAll(rest, "\n", "\n// ")
}

// formulaListFile gives the tests the formulas themselves, to run as ordinary Go.
func formulaListFile(kernels []*kernel) string {
	var l listing
	l.line("%s\n//go:build formulas\n\npackage kernel\n\nfunc formulas() map[string]any {\nreturn map[string]any{", banner)
	for _, k := range kernels {
		l.line("%q: %s,", k.method(), k.name)
	}
	l.line("}\n}")
	return l.String()
}
