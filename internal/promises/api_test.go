package promises

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
	"testing"
)

func TestThePublicAPIIsAsRecorded(t *testing.T) {
	public := []string{"./spatial", "./ecs", "./systems", "./scene", "./bench"}
	exports := map[string]string{}
	for line := range strings.Lines(output(t, "go", append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for path := range exports {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				for _, promise := range promisesOf(pkg.Scope().Lookup(name)) {
					lines = append(lines, pkg.Name()+"."+name+promise)
				}
			}
		}
	}
	for _, line := range lines {
		if strings.Contains(line, "internal/") {
			t.Errorf("an internal type shows: %s", line)
		}
	}
	compare(t, "api.txt", lines)
}

// promisesOf returns what users can rely on, each to follow the object's name.
func promisesOf(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
			return promisesOfType(named)
		}
	}
	return []string{" " + spell(types.Unalias(object.Type()))}
}

func promisesOfType(named *types.Named) (lines []string) {
	head := " type" + typeParameters(named.TypeParams())
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, head+" struct")
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				lines = append(lines, " embeds "+spell(field.Type()))
			} else if field.Exported() {
				lines = append(lines, "."+field.Name()+" field "+spell(field.Type()))
			}
		}
		if types.Comparable(named) && (len(lines) > 1) {
			lines = append(lines, " is comparable")
		}
	} else {
		lines = append(lines, head+" "+spell(named.Underlying()))
	}
	byValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := " value "
			if byValue.Lookup(m.Pkg(), m.Name()) == nil {
				receiver = " pointer "
			}
			lines = append(lines, "."+m.Name()+receiver+spell(m.Type()))
		}
	}
	return lines
}

// spell writes a type, and a function without the names of its parameters, which may change.
func spell(t types.Type) string {
	f, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) })
	}
	list := func(tuple *types.Tuple, variadic bool) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		if variadic {
			parts[len(parts)-1] = "..." + strings.TrimPrefix(parts[len(parts)-1], "[]")
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.TrimSuffix("func"+typeParameters(f.TypeParams())+list(f.Params(), f.Variadic())+" "+list(f.Results(), false), " ()")
}

func typeParameters(list *types.TypeParamList) (text string) {
	for p := range list.TypeParams() {
		text += "[" + spell(p) + " " + spell(p.Constraint()) + "]"
	}
	return text
}
